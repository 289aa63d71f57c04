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
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

from svmviz.errors import InputError
from svmviz.export.job import Order

Writer = Callable[[Order, Path], Generator[float, None, None]]


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _write(plan: Order, path: Path, dismissed: threading.Event) -> bool:
    write: Writer = resolve_name(plan.writer)
    with closing(write(plan, path)) as progress:  # closing it closes its browser
        for share in progress:
            if dismissed.is_set():
                return False
            _tell(share=share)
    return True


def main() -> None:
    plan, path = pickle.load(sys.stdin.buffer)
    dismissed = threading.Event()

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        dismissed.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        if _write(plan, path, dismissed):
            _tell(done=True)
            dismissed.wait()  # for the parent to take the file
    except InputError as error:
        _tell(error=error.key.removeprefix("error."), values=error.values())
    except Exception as error:
        reason = str(error).partition("\n")[0] or type(error).__name__
        _tell(error="export.failed", values={"reason": reason})
    finally:
        shutil.rmtree(path.parent, ignore_errors=True)


if __name__ == "__main__":
    main()
