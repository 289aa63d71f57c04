"""Finds and starts the Chrome, Edge or Chromium that is installed."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.async_api import Browser, Error, Playwright

from svmviz.errors import InputError

COMMANDS = (
    "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome",
    "microsoft-edge", "microsoft-edge-stable", "msedge",
)  # fmt: skip
ON_WINDOWS = ("Google/Chrome/*/chrome.exe", "Microsoft/Edge/*/msedge.exe", "Chromium/*/chrome.exe")
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
# Grey edges to letters survive scaling and a GIF's palette; coloured ones do not.
FLAGS = ["--disable-lcd-text", "--font-render-hinting=none", "--disable-quic"]


def installed(platform: str = sys.platform) -> Iterator[Path]:
    """The browsers that are where their installers put them."""
    if platform == "win32":
        folders = [Path(os.environ[name]) for name in WINDOWS_FOLDERS if name in os.environ]
        for pattern in ON_WINDOWS:
            yield from (path for folder in folders for path in folder.glob(pattern))
    if platform == "darwin":
        for name in ON_MACOS:
            for folder in (Path("/Applications"), Path.home() / "Applications"):
                yield from folder.glob(f"{name}.app/Contents/MacOS/{name}")
    yield from (Path(found) for command in COMMANDS if (found := shutil.which(command)))


def install_command() -> str:
    words = [sys.executable, "-m", "playwright", "install", "chromium"]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


async def launch(playwright: Playwright) -> Browser:
    """The first that starts. Ubuntu's `chromium-browser`, for one, can be an empty shell."""
    refusal = InputError("export.no_browser", command=install_command())
    for path in (*installed(), Path(playwright.chromium.executable_path)):
        if path.exists():
            try:
                return await playwright.chromium.launch(
                    executable_path=path, args=FLAGS, timeout=60_000
                )
            except Error:
                refusal = InputError("export.broken_browser", path=path, command=install_command())
    raise refusal
