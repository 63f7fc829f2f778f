"""Every write to a device, a notice or a delivery."""
