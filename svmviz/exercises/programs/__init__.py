"""Checks the log of a student's own SMO program, whatever pairs it chose."""
