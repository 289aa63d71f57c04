"""A run as a file. `RunPlan` says what goes in, and `Export` makes it in a process of its own."""
