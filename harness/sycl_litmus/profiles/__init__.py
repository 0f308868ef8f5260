"""How to build and run with each implementation. The built-in profiles lie here too."""
