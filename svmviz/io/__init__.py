"""Where points come from: presets and files."""
