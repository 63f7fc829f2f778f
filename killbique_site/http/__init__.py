"""What happens to a request between the socket and a view."""
