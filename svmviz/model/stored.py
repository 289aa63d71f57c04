"""The base of the values that a scene file holds just as they are."""

import msgspec


class Stored(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Its fields' names, meanings and defaults are part of the format: see docs/formats.md."""
