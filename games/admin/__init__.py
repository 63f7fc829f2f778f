"""The organiser's pages. Each is a function that calls the services; `scope` keeps each club to itself."""
