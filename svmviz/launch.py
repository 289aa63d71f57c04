"""Starts the app's server."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from svmviz.errors import InputError

LOOPBACK = "127.0.0.1"

_PACKAGE = Path(__file__).parent
# A wheel carries app.py inside the package. In a checkout it is beside the package.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


def server_command(host: str, port: int | None, open_browser: bool) -> list[str]:
    """Streamlit's command line. Flags outrank the user's own Streamlit settings."""
    if port is not None and not 1 <= port <= 65535:
        raise InputError("between", name="--port", low=1, high=65535, value=port)
    config = tomllib.loads((SITE / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    config["server"] |= {"address": host, "headless": not open_browser}
    if port is not None:
        config["server"]["port"] = port
    flags = [
        f"--{section}.{name}={value}"
        for section in ("server", "browser", "runner", "client")
        for name, value in config[section].items()
    ]
    return [sys.executable, "-m", "streamlit", "run", str(SITE / "app.py"), *flags]


def serve(host: str, port: int | None, open_browser: bool) -> int:
    command = server_command(host, port, open_browser)
    if os.name != "nt":
        os.execv(command[0], command)  # so that stopping this process stops the server
    return subprocess.call(command)  # on Windows, exec would return to the prompt at once
