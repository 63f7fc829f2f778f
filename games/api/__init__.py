"""The REST API: parse, call a service, render. docs/clients.md is its manual."""
