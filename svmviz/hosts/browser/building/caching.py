"""What one build keeps for the next, in the user's cache folder."""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

Files = dict[str, bytes]  # by path


def cache() -> Path:
    return user_cache_path("svmviz", appauthor=False, ensure_exists=True)


def digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(files, order="sorted")).hexdigest()[:12]


def cached(name: str, sources: Files, make: Callable[[], Files]) -> Files:
    """Made again if the sources have changed, or if the copy is damaged."""
    path = cache() / f"{name}.made"
    try:
        made_from, own_digest, files = msgspec.msgpack.decode(
            path.read_bytes(), type=tuple[str, str, Files]
        )
        if (made_from, own_digest) == (digest(sources), digest(files)):
            return files
    except (FileNotFoundError, msgspec.DecodeError):
        pass
    files = make()
    path.write_bytes(msgspec.msgpack.encode((digest(sources), digest(files), files)))
    return files
