"""The only code that imports pyscript or js."""
