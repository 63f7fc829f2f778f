"""Every write to a club. `actor` is the account that asked, for the audit trail; None for a command."""
