"""The Lab and the player in a notebook, through anywidget. The kernel makes every frame."""
