"""From generated cases to programs."""
