"""Searches random SYCL programs for behaviour that the rules forbid.

Hypothesis draws bytes (`strategies`), which become valid `operations` (`composer`). The `model`
attaches `constraints` to each, the `interpreter` runs them, and the `oracle` compares. The `search`
shrinks each violation to a finding, which `source` writes as C++.
"""
