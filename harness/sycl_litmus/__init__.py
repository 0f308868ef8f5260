"""Builds, runs and judges the cases of sycl-litmus."""

__version__ = "0.1.0"
