"""Makes small files for the reader's tests, and reads them."""

import io
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import scipy.io

from svmviz.io.choosing import Choice
from svmviz.io.files import open_file

INPUTS = Path(__file__).parent / "inputs"


def sample(name):
    return (INPUTS / name).read_bytes()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def npz(*unnamed, **arrays):
    np.savez_compressed(file := io.BytesIO(), *unnamed, **arrays)
    return file.getvalue()


def read(data, task="classification", tab=None):
    return open_file(data.encode() if isinstance(data, str) else data, tab=tab).read(Choice(task))


def notes(reading):
    return " ".join(map(str, reading.notes))


def workbook(**tabs):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in tabs.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


def mat(**variables):
    scipy.io.savemat(file := io.BytesIO(), variables)
    return file.getvalue()


def zipped(content, name="a.xml"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()
