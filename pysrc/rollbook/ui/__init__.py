"""Screens and their parts, in plain Python. They reach the page only through a `Host`."""
