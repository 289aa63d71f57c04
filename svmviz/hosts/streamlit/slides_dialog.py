"""The dialog that exports a lesson or a lecture."""

from collections.abc import Callable

from svmviz.io.lecture import Lecture
from svmviz.player.protocol import HostEdit


def slides_export_controls(
    edits: list[HostEdit], lecture_named: Callable[[str], Lecture] | None = None
) -> None:
    """The dialog, if one of the edits opens it or it is open. Otherwise the sidebar's note."""
