"""The static builder and the local server."""
