"""The lectures that a site is to have, besides those that come with svmviz."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from svmviz.course.lectures import SHIPPED
from svmviz.errors import InputError
from svmviz.hosts.browser.building.bundles import PACKAGE
from svmviz.hosts.browser.building.caching import Files
from svmviz.io.lecture_file import to_file
from svmviz.session.lectures import OWN, PUBLISHED, lecture_in


def published_name(path: Path) -> str:
    """As in `?lecture=NAME`."""
    return "-".join(re.findall(r"\w+", path.stem.lower())) or "lecture"


def published_files(paths: Sequence[Path]) -> Files:
    """For Python's bundle. The notes are left out, since they are the speaker's own."""
    files, taken = Files(), {OWN, *SHIPPED}
    for path in paths:
        lecture, name = lecture_in(path), published_name(path)
        if not lecture.stops:
            raise InputError("lecture.in_file", path=path, reason=InputError("lecture.no_stops"))
        if name in taken:
            raise InputError("lecture.same_name", name=name, path=path)
        taken.add(name)
        stops = tuple(replace(stop, note="") for stop in lecture.stops)
        place = (PUBLISHED / f"{name}.json").relative_to(PACKAGE.parent).as_posix()
        files[place] = to_file(replace(lecture, stops=stops))
    return files
