"""From outcomes and expectations to verdicts."""
