"""The pages of the Practice menu."""
