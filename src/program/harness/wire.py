"""Values from the judge and back, in the form that `model/wire.rs` describes."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REPLY_FD = 3


class Unfit(Exception):
    """The method returned something that is not of its declared type. The argument says what."""


def decode(data: bytes, at: int, sequence: type) -> "tuple[Any, int]":
    """The value at this offset, with each array as a `sequence`, and the offset after it."""
    tag, at = data[at : at + 1], at + 1
    if tag == b"i":
        return int.from_bytes(data[at : at + 8], "little", signed=True), at + 8
    if tag == b"d":
        return memoryview(data[at : at + 8]).cast("d")[0], at + 8
    if tag == b"b":
        return data[at] != 0, at + 1
    if tag == b"n":
        return None, at
    count, at = int.from_bytes(data[at : at + 4], "little"), at + 4
    if tag == b"c":
        return chr(count), at
    if tag == b"s":
        return data[at : at + count].decode(), at + count
    items = []
    for _ in range(count):
        item, at = decode(data, at, sequence)
        items.append(item)
    return sequence(items), at


def decode_all(data: bytes, sequence: type) -> "list[Any]":
    at, values = 0, []
    while at < len(data):
        value, at = decode(data, at, sequence)
        values.append(value)
    return values


def counted(tag: bytes, text: str) -> bytes:
    data = text.encode("utf-8", "surrogatepass")
    return tag + len(data).to_bytes(4, "little") + data


def array(items: "list[bytes]") -> bytes:
    return b"a" + len(items).to_bytes(4, "little") + b"".join(items)


def encode(value: object, declared: str) -> bytes:
    is_truth = type(value).__name__ in ("bool", "bool_")  # NumPy has its own
    if declared.endswith("[]"):
        unordered = isinstance(value, (dict, set, frozenset))
        is_text = isinstance(value, str) and declared != "char[]"
        if not unordered and not is_text and hasattr(value, "__iter__"):
            return array([encode(item, declared[:-2]) for item in value])
    elif is_truth:
        if declared == "boolean":
            return b"b\1" if value else b"b\0"
    elif isinstance(value, str):
        if declared == "String":
            return counted(b"s", value)
        if declared == "char" and len(value) == 1:
            return b"c" + ord(value).to_bytes(4, "little")
    else:
        try:
            if declared in ("int", "long") and hasattr(value, "__index__"):
                return b"i" + int.to_bytes(value.__index__(), 8, "little", signed=True)
            if declared == "double" and hasattr(value, "__float__"):
                bits = memoryview(bytearray(8)).cast("d")
                bits[0] = value.__float__()
                return b"d" + bits.tobytes()
        except (OverflowError, TypeError):
            pass
    raise Unfit(describe(value))


def describe(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 512:
        return f"an integer of {value.bit_length()} bits"
    return "None" if value is None else f"{value!r:.200} (a Python {type(value).__name__})"


def encode_result(value: object, declared: str) -> bytes:
    try:
        return encode(value, declared)
    except Unfit as unfit:
        return counted(b"x", unfit.args[0])


def send(reply: bytes) -> None:
    rest = memoryview(reply)
    while rest:
        rest = rest[os.write(REPLY_FD, rest) :]
