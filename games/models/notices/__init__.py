"""Devices, the notices made for players, and their deliveries."""
