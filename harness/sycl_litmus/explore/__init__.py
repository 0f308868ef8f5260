"""Searches random SYCL programs for behaviour that the rules forbid.

Hypothesis draws bytes, which become valid `operations` (`generation`). The `model`
attaches `constraints` to each, the `interpreter` runs them, and the `oracle` compares. The `search`
shrinks each violation to a finding, which `cpp` writes as a program.
"""
