"""Lays a deck out, and writes it as PowerPoint, PDF, Beamer or HTML."""
