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
from importlib import import_module
from pathlib import Path

from svmviz.errors import InputError
from svmviz.export.plan import Plan

# By name, so that a table need not wait for a video encoder to load.
WRITERS = {
    "html": ("page", "write_html"),
    "mp4": ("video", "write_mp4"),
    "gif": ("video", "write_gif"),
    "pdf": ("studio", "write_pdf"),
    "png": ("studio", "write_png"),
    "csv": ("table", "write_csv"),
    "tex": ("document", "write_latex"),
}

Writer = Callable[[Plan, Path], Generator[float, None, None]]


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _write(plan: Plan, path: Path, dismissed: threading.Event) -> bool:
    module, name = WRITERS[plan.format]
    write: Writer = getattr(import_module(f"svmviz.export.{module}"), name)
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
        _tell(error=error.key.removeprefix("error."), values=error.values)
    except Exception as error:
        reason = str(error).partition("\n")[0] or type(error).__name__
        _tell(error="export.failed", values={"reason": reason})
    finally:
        shutil.rmtree(path.parent, ignore_errors=True)


if __name__ == "__main__":
    main()
