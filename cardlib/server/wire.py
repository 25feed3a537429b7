"""Jupyter's messages on the one socket between the server and a kernel: their size, their parts' sizes, their parts."""

import json
import struct
from base64 import b64encode
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

PARTS = ("header", "parent_header", "metadata", "content")  # of a message, before its buffers
SIZE = struct.Struct("<I")


def frame(parts: Sequence[bytes]) -> bytes:
    sizes = struct.pack(f"<{len(parts) + 1}I", len(parts), *map(len, parts))
    return b"".join([SIZE.pack(len(sizes) + sum(map(len, parts))), sizes, *parts])


def split(body: bytes) -> list[bytes]:
    """The parts of a frame, from what follows its size."""
    (count,) = SIZE.unpack_from(body)
    ends = accumulate(struct.unpack_from(f"<{count}I", body, SIZE.size), initial=SIZE.size * (count + 1))
    return [body[start:end] for start, end in pairwise(ends)]


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):  # a picture
        return b64encode(value).decode()
    from jupyter_client.jsonutil import json_default  # which is large, and seldom needed

    return json_default(value)


def _json(value: object) -> bytes:
    try:
        return json.dumps(value, default=_plain, allow_nan=False).encode()
    except ValueError:  # a browser cannot read NaN, so it goes as text
        return json.dumps(json.loads(json.dumps(value, default=_plain), parse_constant=str)).encode()


def encode(message: dict[str, Any]) -> list[bytes]:
    return [*(_json(message[part]) for part in PARTS), *map(bytes, message.get("buffers") or ())]


def decode(parts: Sequence[bytes]) -> dict[str, Any]:
    message = dict(zip(PARTS, map(json.loads, parts), strict=False))
    return {**message, "msg_type": message["header"]["msg_type"], "buffers": parts[len(PARTS) :]}


def channel(kind: str) -> str:
    """On which Jupyter would send a kernel's message."""
    return "shell" if kind.endswith("_reply") else "iopub"
