"""The licences of what every copy of the player carries: plotly.js and two fonts."""

from importlib.metadata import distribution

from svmviz.player.files import plotly_js

_OPEN_FONT_LICENSE = "SIL Open Font License, Version 1.1: https://openfontlicense.org"


def notice(subject: str, words: str) -> str:
    return f"{subject}\n{'=' * len(subject)}\n\n{words.strip()}\n"


def player_notices() -> str:
    with plotly_js().open(encoding="utf-8") as script:
        banner = script.read(400).partition("*/")[0]
    name, *copyright_ = banner.replace("*", "").strip("/ \n").split("\n ")
    licence = distribution("plotly").read_text("licenses/LICENSE.txt") or ""
    own = "\n".join(copyright_) + "\nThe notices of the code that it includes are at its end."
    return "\n".join([notice(name, f"{own}\n\n{licence}"), font_notices()])


def font_notices() -> str:
    holders = {
        "STIX Two Math": "Copyright 2001-2021 The STIX Fonts Project Authors.",
        "Source Sans": "Copyright Adobe, with Reserved Font Name 'Source'.",
    }
    return "\n".join(notice(font, f"{who}\n{_OPEN_FONT_LICENSE}") for font, who in holders.items())
