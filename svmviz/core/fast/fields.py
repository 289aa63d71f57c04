"""Writes a named tuple into a record, which NumPy can do and Numba cannot."""

# Numba's extension API has no types.
# mypy: allow-untyped-decorators, allow-untyped-calls

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic
def write_fields(typing: Any, record: Any, values: Any) -> Any:
    """Each of the values goes to the record's field of the same name."""

    def lower(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        unpacked = cgutils.unpack_tuple(builder, operands[1])
        for name, kind, value in zip(values.fields, values.types, unpacked, strict=True):
            context.get_setattr(name, types.none(record, kind))(builder, (operands[0], value))
        return context.get_dummy_value()

    return types.none(record, values), lower
