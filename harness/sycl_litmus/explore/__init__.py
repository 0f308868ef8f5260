"""Searches random SYCL programs for behaviour that the rules forbid.

Hypothesis draws bytes, which become valid `operations` (`generation`). The `model`
attaches `constraints` to each, the `interpreter` runs them, and the `oracle` compares. The `search`
shrinks each violation to a finding, which `cpp` writes as a program.
"""

# An expectation names a finding as it names a case, by an id that starts with this.
FINDING_PREFIX = "explore"
