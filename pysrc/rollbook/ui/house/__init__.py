"""The parts of the house rules page."""
