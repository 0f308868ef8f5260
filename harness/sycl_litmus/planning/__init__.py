"""What a run is asked to do, and which of its cases can be run."""
