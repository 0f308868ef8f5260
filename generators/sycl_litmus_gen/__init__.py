"""Turns rule templates into Catch2 cases."""
