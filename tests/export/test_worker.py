"""The export's process, as the code that runs inside it finds it."""

import json
import os
import stat
from dataclasses import dataclass
from pathlib import Path

from svmviz.export.job import Export


@dataclass
class InputReport:
    format = "json"
    writer = f"{__name__}:describe_input"


def describe_input(order, path):
    is_pipe = stat.S_ISFIFO(os.fstat(0).st_mode)
    path.write_text(json.dumps({"is_pipe": is_pipe, "holds": is_pipe or len(os.read(0, 1))}))
    yield 1.0


def test_the_standard_input_is_not_the_pipe_that_a_thread_waits_on():
    """On Windows, loading OpenBLAS hangs if it is."""
    report = json.loads(Export(InputReport(), Path.read_text).finish())
    assert report == {"is_pipe": False, "holds": 0}
