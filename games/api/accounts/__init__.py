"""The routes under auth/ and me/."""
