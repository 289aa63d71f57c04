"""The course: the live figures and values of each lesson. Their prose is in `content/`."""
