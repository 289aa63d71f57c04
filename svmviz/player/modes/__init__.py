"""The frames of the Lab's other modes, one file for each. Those of Train are in ../frames.py."""
