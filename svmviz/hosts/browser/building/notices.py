"""The licences of all that the site carries."""

import re

from svmviz.hosts.browser.building.bundles import wheel_files
from svmviz.hosts.browser.building.downloads import PINS, name_and_version
from svmviz.player.notices import notice, player_notices

_LICENCE = re.compile(r"[^/]*\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")
_CREDITS = re.compile(r"^(?:Author|License(?:-Expression)?|Project-URL): .*", re.MULTILINE)


def site_notices() -> str:
    ((_, version),) = map(name_and_version, PINS["npm"])
    notices = [
        player_notices(),
        notice(
            f"Pyodide {version}",
            "Copyright Pyodide contributors and Mozilla. Mozilla Public License 2.0:\n"
            "https://mozilla.org/MPL/2.0/\n"
            f"Its source is at https://github.com/pyodide/pyodide/tree/{version}",
        ),
        notice(
            f"Python {PINS['python']}, within Pyodide",
            "Copyright (c) 2001 Python Software Foundation; All Rights Reserved.\n"
            "Its licence, and those of the software that it includes:\n"
            f"https://docs.python.org/{PINS['python']}/license.html\n"
            "Here its library is compiled, and the modules that svmviz does not use are left out.",
        ),
        notice(
            "Emscripten's runtime, within Pyodide",
            "Copyright the Emscripten authors. MIT licence:\n"
            "https://github.com/emscripten-core/emscripten/blob/main/LICENSE",
        ),
    ]
    for file in PINS["pip"]:
        files = wheel_files(file)
        texts = [data.decode() for name, data in files.items() if _LICENCE.match(name)]
        (about,) = (data for name, data in files.items() if name.endswith(".dist-info/METADATA"))
        texts.insert(0, "\n".join(_CREDITS.findall(about.decode().partition("\n\n")[0])))
        notices.append(notice(" ".join(name_and_version(file)), "\n\n".join(texts)))
    return "\n".join(notices)
