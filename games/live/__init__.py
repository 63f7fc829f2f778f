"""What runs beside requests in each serving process: event streams, bots, clocks and housekeeping."""
