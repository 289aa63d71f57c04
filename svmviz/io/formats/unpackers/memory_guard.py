"""Runs a program, and ends it if it takes too much memory. Arguments: MEGABYTES PROGRAM …"""

import os
import runpy
import sys
import threading
import time

OUT_OF_MEMORY = 86


def main() -> None:
    import psutil  # only this process needs it

    process, most = psutil.Process(), int(sys.argv[1]) * 2**20

    def watch() -> None:
        # Windows and macOS do not enforce a resource limit.
        while process.memory_info().rss < most:
            time.sleep(0.002)
        os._exit(OUT_OF_MEMORY)

    threading.Thread(target=watch, daemon=True).start()
    del sys.argv[:2]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    main()
