"""Known departures: reading them, and recording new ones."""
