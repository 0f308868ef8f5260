"""Turns any bytes into a program with defined behaviour.

Each group of bytes is one intention, such as "submit a command". Its queue, buffer and gate are
made on demand, so no intention depends on another and Hypothesis can blank out any. A smaller byte
means a plainer choice, so shrinking the bytes simplifies the program.
"""
