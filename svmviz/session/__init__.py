"""One visitor's state, the edits that change it, and an endpoint for each kind of page."""
