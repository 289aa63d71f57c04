"""Frames for the player, and the player itself in `static/`. See docs/architecture.md."""
