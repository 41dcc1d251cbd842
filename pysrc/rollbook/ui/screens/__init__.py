"""One module a screen. Each has SCREEN, a `Screen` class, and `pages(games)`."""
