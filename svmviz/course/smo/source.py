"""The solver's own source, cut up for the lesson at its `# region` and `# endregion` marks."""

import inspect
import re
import textwrap
from collections.abc import Callable
from functools import cache

COLUMNS = 62  # of code that fit beside the figures

_REGION = re.compile(r"^ *# region (\w+)\n(.*?)^ *# endregion$", re.MULTILINE | re.DOTALL)
_COMMENT = re.compile(r"(?:^( *)# .*\n)+", re.MULTILINE)


@cache
def source_regions(function: Callable[..., object]) -> dict[str, str]:
    """Each marked region of the function by its name, with comments refilled to a narrower page."""
    return {
        name: _COMMENT.sub(_refilled, textwrap.dedent(code)).rstrip()
        for name, code in _REGION.findall(inspect.getsource(function))
    }


def _refilled(comment: re.Match[str]) -> str:
    words, indent = re.sub(r"(?m)^ *# ", "", comment[0]), f"{comment[1]}# "
    return textwrap.fill(words, COLUMNS, initial_indent=indent, subsequent_indent=indent) + "\n"
