"""From a name in a file to a member of the club."""
