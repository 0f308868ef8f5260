"""Processes, files, paths, signals and the terminal."""
