"""Games played on real processes while they are killed. `make faults` is the long run."""
