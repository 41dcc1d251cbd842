"""The parts of the roller page."""
