"""Rules that a table writes for itself. All of it is data, read by the dice language."""
