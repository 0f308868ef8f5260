"""What a run found, and what follows from that alone: scores, merges and comparisons."""
