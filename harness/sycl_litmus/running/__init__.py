"""From programs to outcomes."""
