"""A run told in words and worked formulas."""
