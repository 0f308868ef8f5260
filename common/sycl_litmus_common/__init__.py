"""What the generator and the harness both stand on: errors, and reading files."""
