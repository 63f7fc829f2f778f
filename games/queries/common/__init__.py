"""What the reads of every subject share."""
