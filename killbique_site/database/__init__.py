"""Where the database is, and the private Postgres that stands in when no DATABASE_URL is set."""
