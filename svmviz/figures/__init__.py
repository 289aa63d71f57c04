"""Plotly figures, one file for each panel.

Each panel has a `figure`, whose named traces are styled but empty, and functions that give
the data for those traces. Only that data changes from frame to frame.
"""
