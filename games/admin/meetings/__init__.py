"""A meeting in the admin: roll call, draw, printed sheets, and the links to share."""
