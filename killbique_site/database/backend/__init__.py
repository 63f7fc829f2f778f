"""Django's Postgres backend, for connections that a thread keeps between requests."""
