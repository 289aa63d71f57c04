"""A scene as the text of an address: its version, a dot, then its JSON in zlib and base64url.

zlib's checksum shows whether it was cut off or edited on its way.
"""

import base64
import re
import zlib

from svmviz.errors import InputError
from svmviz.io.raw_table import MOST_BYTES
from svmviz.io.scene_file import SavedScene, check_version, from_json, to_json

LONGEST = 15_000  # characters. A server refuses a request whose head is much over 16,000


def packed(saved: SavedScene) -> str:
    """Of any length: it is for the caller to compare that with LONGEST."""
    content = base64.urlsafe_b64encode(zlib.compress(to_json(saved))).decode().rstrip("=")
    return f"{saved.version}.{content}"


def from_link(text: str) -> SavedScene:
    if len(text) > LONGEST:
        raise InputError("link.too_long", most=f"{LONGEST:,}")
    return unpacked(text)


def unpacked(text: str) -> SavedScene:
    version, _, content = text.partition(".")
    if has_version := re.fullmatch(r"[1-9][0-9]{0,8}", version):
        check_version(int(version))
    if not has_version or not re.fullmatch(r"[\w-]+", content, re.ASCII):
        raise InputError("link.damaged")
    stream = zlib.decompressobj()
    try:
        document = stream.decompress(base64.urlsafe_b64decode(content + "=="), MOST_BYTES)
    except (ValueError, zlib.error):
        raise InputError("link.damaged") from None
    if not stream.eof or stream.unused_data:
        raise InputError("link.damaged")
    return from_json(document)
