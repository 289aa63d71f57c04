"""A deck as Beamer source, in a ZIP with one PDF that has a page for each of its figures."""

import re
import tempfile
from pathlib import Path
from zipfile import ZipFile
from zlib import crc32

from svmviz.export.job import saving_to

SOURCE = "slides.tex"
LONGEST_STEM = 60  # of the figures' file, well within what a file system takes


def figures_name(source: Path) -> str:
    """In the letters that every TeX takes. Two sources in one folder never share it."""
    stem = "-".join(re.findall("[A-Za-z0-9_]+", source.stem))[:LONGEST_STEM]
    if stem != source.stem:
        stem = f"{stem or 'slides'}-{crc32(ascii(source.stem).encode()):08x}"
    return f"{stem}-svmviz-figures.pdf"


def _naming(figures: str) -> str:
    return rf"\newcommand{{\figurefile}}{{{figures}}}"


def unpack(zip_path: Path, target_tex: Path) -> Path:
    """Saves the source as `target_tex`, with its figures beside it. It is a `take` for `Export`."""
    packed, wanted = figures_name(Path(SOURCE)), figures_name(target_tex)
    save_source = saving_to(target_tex)  # which refuses a bad path before the figures are touched
    with ZipFile(zip_path) as archive, tempfile.TemporaryDirectory() as folder:
        source = Path(archive.extract(SOURCE, folder))
        renamed = source.read_bytes().replace(_naming(packed).encode(), _naming(wanted).encode(), 1)
        source.write_bytes(renamed)
        if packed in archive.namelist():
            saving_to(target_tex.with_name(wanted))(Path(archive.extract(packed, folder)))
        return save_source(source)
