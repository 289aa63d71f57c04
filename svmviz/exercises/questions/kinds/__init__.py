"""A module for each kind of question, whose class is its `QUESTION`."""
