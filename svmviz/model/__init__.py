"""What decides a run: the scene, its settings and its task, and the presets."""
