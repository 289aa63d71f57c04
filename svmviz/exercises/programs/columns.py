"""Which quantity each column of a log holds, by the names that programs usually give them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

# By the exported table's names, in the order in which a step works them out.
COLUMNS = (
    "y_i", "y_j", "alpha_i_old", "alpha_j_old", "b_old", "f_i", "f_j", "E_i", "E_j", "L", "H",
    "K_ii", "K_jj", "K_ij", "eta", "alpha_j_unclipped", "alpha_j_new", "alpha_i_new",
    "b_i", "b_j", "b", "dual",
)  # fmt: skip
NEW_ALPHAS = ("alpha_i_new", "alpha_j_new")

_SPELLED = str.maketrans({"α": "alpha", "η": "eta", "λ": "lambda", "'": "new", "′": "new"})
_AGES = {
    "old": "old|prev|previous|before|旧",
    "unclipped": "(?:new)?(?:unclipped|unclip|unc|uncut|raw|peak|star)(?:new)?",
    "clipped": "(?:new)?(?:clipped|clip)(?:new)?",
    "new": "new|next|after|updated|新",
}
# Platt's point 1 is i, and his point 2, whose α is clipped, is j.
_ROLES = {"i": "[i1]", "j": "[j2]"}
_NAMES = {
    "step": "step",
    "machine": "machine",
    "i": "(?:i|idx|index)[i1]|i|i(?:idx|index)",
    "j": "(?:i|idx|index)[j2]|j|j(?:idx|index)",
    "L": "l|lo|low|lower|lowerbound",
    "H": "h|hi|high|upper|upperbound",
    "K_ii": "k(?:ii|11)",
    "K_jj": "k(?:jj|22)",
    "K_ij": "k(?:ij|ji|12|21)",
    "eta": "eta",
    "dual": "dual|dualobjective|objective|obj",
    **{f"variable_{role}": f"variable{role}" for role in _ROLES},
    **{f"y_{role}": f"(?:y|label){marks}" for role, marks in _ROLES.items()},
    **{f"f_{role}": f"(?:fx?|gx?|u){marks}" for role, marks in _ROLES.items()},
    **{f"E_{role}": f"(?:e|err|error){marks}(?:old)?" for role, marks in _ROLES.items()},
    **{f"b_{role}": f"(?:new)?b{marks}(?:new)?" for role, marks in _ROLES.items()},
}
_AGED = {
    "b": "b|bias|threshold|intercept",
    **{f"alpha_{r}": f"(?:a|alph|alphas?|lam|lambda){marks}" for r, marks in _ROLES.items()},
}


class Columns(NamedTuple):
    places: dict[str, int]
    undated: tuple[str, ...]  # such as `alpha_j`: taken as new, though they may be old


def _plain(heading: str) -> str:
    spelled = unicodedata.normalize("NFKC", heading).casefold().translate(_SPELLED)
    return re.sub(r"[\s_\-.,^$\\()\[\]{}]", "", spelled)


def _aged(plain: str) -> tuple[str, str] | None:
    for stem, pattern in _AGED.items():
        if re.fullmatch(pattern, plain):
            return stem, ""
        for age, words in _AGES.items():
            if re.fullmatch(f"(?:{pattern})(?:{words})|(?:{words})(?:{pattern})", plain):
                return stem, age
    return None


def columns_of(header: Sequence[str]) -> Columns:
    """Of two columns for one quantity, the first is taken."""
    plains = [_plain(heading) for heading in header]
    places: dict[str, int] = {}
    ages: dict[str, dict[str, int]] = {stem: {} for stem in _AGED}
    for c, plain in enumerate(plains):
        if name := next((n for n, each in _NAMES.items() if re.fullmatch(each, plain)), None):
            places.setdefault(name, c)
        elif found := _aged(plain):
            # Beside a1, which is new, Platt's alph1 is old.
            is_platts = re.fullmatch(r"alpha?[12ij]", plain) and f"a{plain[-1]}" in plains
            ages[found[0]].setdefault("old" if is_platts else found[1], c)
    undated = []
    for stem, known in ages.items():
        if "clipped" in known:
            if "new" in known:
                known.setdefault("unclipped", known["new"])
            known["new"] = known["clipped"]
        if "" in known:
            if not known.keys() & {"old", "new"} and stem != "b":
                undated.append(f"{stem}_new")
            known.setdefault("old" if "new" in known else "new", known[""])
        named = {f"{stem}_{age}".replace("b_new", "b"): c for age, c in known.items()}
        places |= {name: c for name, c in named.items() if name in COLUMNS}
    return Columns(places, tuple(undated))
