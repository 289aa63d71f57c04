"""The export's own process. `job.py` starts it.

It reads a plan from its standard input, and writes its progress to its standard output.
When the input closes, because the export was cancelled or the parent died, it tidies up and ends.
"""

import json
import os
import pickle
import shutil
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path
from pkgutil import resolve_name

import psutil

from svmviz.errors import InputError
from svmviz.export.job import GRACE, Exportable

Writer = Callable[[Exportable, Path], Generator[float, None, None]]


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _write(plan: Exportable, path: Path, must_stop: threading.Event) -> bool:
    write: Writer = resolve_name(plan.writer)
    with closing(write(plan, path)) as progress:  # closing it closes its browser
        for share in progress:
            if must_stop.is_set():
                return False
            _tell(share=share)
    return True


def _take_input() -> int:
    """Moves the parent's pipe to a descriptor of its own, and leaves the standard input empty.

    On Windows, OpenBLAS looks at the standard input as it loads, and hangs while another thread
    is reading from that pipe: https://github.com/numpy/numpy/issues/24290
    """
    pipe, nothing = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return pipe


def _watch(pipe: int, must_stop: threading.Event, folder: Path) -> None:
    os.read(pipe, 1)
    must_stop.set()
    # A living parent ends this process sooner. An orphan might wait on a stuck browser for ever.
    time.sleep(2 * GRACE)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def main() -> None:
    plan, path = pickle.load(sys.stdin.buffer)
    must_stop = threading.Event()
    watched = (_take_input(), must_stop, path.parent)
    threading.Thread(target=_watch, args=watched, daemon=True).start()
    try:
        if _write(plan, path, must_stop):
            _tell(done=True)
            must_stop.wait()  # for the parent to take the file
    except InputError as error:
        _tell(error=error.key.removeprefix("error."), values=error.values())
    except Exception as error:
        reason = str(error).partition("\n")[0] or type(error).__name__
        _tell(error="export.failed", values={"reason": reason})
    finally:
        shutil.rmtree(path.parent, ignore_errors=True)


if __name__ == "__main__":
    main()
