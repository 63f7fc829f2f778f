"""The reference client: one page, whose scripts use only the public API."""
