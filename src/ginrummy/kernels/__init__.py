"""The rules' arithmetic on bitboards, and the Expert's nets. `machine.py` says how they run."""
