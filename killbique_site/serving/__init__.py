"""`killbique serve`: one parent that holds the port, and the uvicorn workers that it keeps alive."""
