"""Every write: check, apply, save, notify, in one transaction."""
