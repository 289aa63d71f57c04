"""Things for a learner to do, and for an instructor to set."""
