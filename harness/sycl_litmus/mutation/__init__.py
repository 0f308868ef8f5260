"""Proves the cases against faulty copies of the bundled runtime and layer."""
