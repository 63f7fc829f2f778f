"""The privacy page, which the table, the pads and the public pages link to."""
