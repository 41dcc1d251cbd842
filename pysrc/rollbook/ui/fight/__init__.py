"""The parts of the GM’s screen."""
