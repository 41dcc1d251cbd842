"""The dice language, its odds, and where faces come from."""
