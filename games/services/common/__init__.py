"""What the writes of every subject share."""
