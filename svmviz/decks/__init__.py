"""Turns a lesson or a lecture into a deck, a figure or an animation."""
