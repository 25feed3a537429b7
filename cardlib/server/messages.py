"""A Jupyter message passes through the server as the parts in which it travels, and is read only where needed."""

import json
from collections.abc import Sequence
from typing import Any

from jupyter_client.jsonutil import json_default
from jupyter_client.session import Session

PARTS = ("header", "parent_header", "metadata", "content")  # before its buffers
SESSION = Session()  # which only writes headers


def encode(message: dict[str, Any]) -> list[bytes]:
    parts = [json.dumps(message[part], default=json_default).encode() for part in PARTS]
    return [*parts, *map(bytes, message.get("buffers") or ())]


def decode(parts: Sequence[bytes]) -> dict[str, Any]:
    message = dict(zip(PARTS, map(json.loads, parts), strict=False))
    return {**message, "msg_type": message["header"]["msg_type"], "buffers": parts[len(PARTS) :]}


def channel(kind: str) -> str:
    """On which a kernel sends this kind."""
    return "shell" if kind.endswith("_reply") else "iopub"
