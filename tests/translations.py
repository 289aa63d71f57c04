"""Compares a translation with its English source.

python -m tests.translations zh [NAME ...]    lists what is wrong, in files whose path has a NAME
python -m tests.translations zh --accept      records that it follows today's English
"""

import hashlib
import json
import re
import sys

from markdown_it import MarkdownIt

from svmviz.content import DEFAULT_LANGUAGE, FOLDER, strings_in

_MATHS = r"\$\$[\w.]+\$\$|\$[^$]+\$"
# What a translation must keep: as a set, where the order is the sentence's own, or as a list.
KEPT = {
    "mathematics": (set, lambda s: [" ".join(m.split()) for m in re.findall(_MATHS, s)]),
    "placeholders": (set, lambda s: re.findall(r"\{\w+\}", re.sub(_MATHS, "", s))),
    "code": (set, lambda s: re.findall(r"`[^`]+`", s)),
    "links": (set, lambda s: re.findall(r"\]\(([^)#]*)", s)),
    "blocks": (list, lambda s: re.findall(r"\$\$[\w.]+\$\$|\[\[\w+\]\]|(?m:^- \[[ x]\]|^\|)", s)),
}
OWN = "language."  # the strings that describe a language, and translate nothing


def units(language):
    """Each string and each section of prose, by its file and its key or heading."""
    found = {}
    for path in sorted((FOLDER / language).rglob("*.*")):
        name = path.relative_to(FOLDER / language).as_posix()
        if path.suffix == ".toml":
            found |= {f"{name} {key}": words for key, words in strings_in(path).items()}
        elif path.suffix == ".md":
            part = ""
            for n, section in enumerate(
                re.split(r"(?m)^(?=#+ )", path.read_text(encoding="utf-8"))[1:]
            ):
                anchor = re.search(r"\{#(\w+(?: \.\w+)?)\}", section.partition("\n")[0])
                part = anchor[1] if anchor and section.startswith("## ") else part
                found[f"{name} {f'{part}/{anchor[1]}' if anchor else n}"] = section
    return found


def _digest(source):
    return hashlib.sha256(" ".join(source.split()).encode()).hexdigest()[:8]


def _has_broken_emphasis(source):
    """Markdown does not close ** between a punctuation mark and a letter, as in Chinese."""
    bare = re.sub(r"`[^`]+`", "x", re.sub(_MATHS, "$x$", source))
    return "**" in MarkdownIt("commonmark").enable("table").render(bare)


def faults(language):
    english, own = units(DEFAULT_LANGUAGE), units(language)
    yield from (f"{name}: missing" for name in english if name not in own)
    yield from (f"{name}: not in the English" for name in own if name not in english)
    shared = [name for name in english if name in own]
    if [name for name in own if ".md " in name and name in english] != [
        n for n in shared if ".md " in n
    ]:
        yield "the sections are in another order"
    for name in (name for name in shared if f" {OWN}" not in name):
        for what, (kind, find) in KEPT.items():
            if (wanted := kind(find(english[name]))) != (found := kind(find(own[name]))):
                yield f"{name}: its {what} differ: {wanted ^ found if kind is set else wanted}"
        if _has_broken_emphasis(own[name]):
            yield f"{name}: ** will show as asterisks"


def _record(language):
    return FOLDER / language / "sources.json"


def outdated(language):
    """Those whose English has changed since the translation was accepted."""
    accepted = json.loads(_record(language).read_text(encoding="utf-8"))
    return [
        name
        for name, source in units(DEFAULT_LANGUAGE).items()
        if accepted.get(name) != _digest(source)
    ]


def main(language, *options):
    if options == ("--accept",):
        digests = {name: _digest(source) for name, source in units(DEFAULT_LANGUAGE).items()}
        _record(language).write_text(json.dumps(digests, indent=0) + "\n", encoding="utf-8")
        options = ()
    stale = outdated(language) if _record(language).exists() else []
    every = [*faults(language), *(f"{name}: the English has changed" for name in stale)]
    chosen = [
        fault for fault in every if not options or any(name in fault.split()[0] for name in options)
    ]
    print("\n".join(chosen) or "Nothing is wrong.")
    return bool(chosen)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
