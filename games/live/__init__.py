"""What runs beside requests in each serving process: streams, bots, clocks, notices and housekeeping."""
