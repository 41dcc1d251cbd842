"""The link codec: values to bytes to letters and digits, and back. See docs/link-format.md."""
