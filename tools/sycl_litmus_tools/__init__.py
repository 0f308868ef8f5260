"""Tools for the project's own developers. The scripts in ci/ run them; the wheel has none."""
