"""Character sheets, dice and a GM's table."""

__version__ = "0.1.0"
