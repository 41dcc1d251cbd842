"""What a table keeps: campaigns, characters, fights and the log, with undo and saved formats."""
