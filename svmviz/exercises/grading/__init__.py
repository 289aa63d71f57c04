"""Marks a class: from a table of responses to each student's score and feedback."""
