"""A superuser's page on notices."""
