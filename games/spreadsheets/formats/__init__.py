"""From a file's bytes to tabs of text cells."""
