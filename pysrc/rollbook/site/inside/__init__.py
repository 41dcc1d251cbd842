"""Code that runs inside Pyodide. The builder reads these files, and never imports them."""
