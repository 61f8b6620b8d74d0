"""A parcel as the end of an address: `link1=`, then JSON, packed by zlib, in URL-safe base64.

Every later release must open what this writes. A new form takes a new number.
"""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from scathe.diagnostics import problem
from scathe.loading.parcels import Parcel, checked, damaged
from scathe.support import limits
from scathe.support.wording import shortened

_WHAT = "this link"


class SharedLink(NamedTuple):
    """`changed` names the page's own files that are not as they were when the link was made."""

    parcel: Parcel
    view: str
    changed: list[str]


def to_link(parcel: Parcel, view: str, published: Mapping[str, bytes]) -> str:
    """A file that is as it was `published` is only named, since the page holds it."""
    files = {
        name: {"published": _digest(data)} if published.get(name) == data else _written(data)
        for name, data in parcel.files.items()
    }
    told = parcel.manifest | {"files": files, "view": view}
    text = json.dumps(told, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(text) > limits.FILE_BYTES or len(packed) > limits.LINK_LENGTH:
        raise problem("limit", "these rules are too large for a link", None, "send a file instead")
    return f"link1={packed}"


def from_link(text: str, published: Mapping[str, bytes]) -> SharedLink:
    if not (found := re.fullmatch(r"link(\d{1,9})=([\w-]*).*", text, re.ASCII | re.DOTALL)):
        raise damaged(_WHAT)
    if found[1] != "1":
        fix = "open it in a page that a later scathe published"
        raise problem("format", f"{_WHAT} was made by a later scathe", None, fix)
    try:
        unpacker = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(found[2] + "===")
        data = unpacker.decompress(packed, limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            message = f"{_WHAT} unpacks to more than the limit of {limits.FILE_BYTES:,} bytes"
            raise problem("limit", message, None, "ask for the rules as files")
        match unpacker.eof and json.loads(data):
            case {"files": dict(named), "view": str(view)} as told:
                files = {name: _read(name, each, published) for name, each in named.items()}
                changed = [
                    name
                    for name, each in named.items()
                    if isinstance(each, dict)
                    and each.get("published") not in (None, _digest(files[name]))
                ]
                view = view if re.fullmatch(r"(/[\w-]+)+(\?[\w.=&%+-]*)?", view, re.ASCII) else "/"
                return SharedLink(checked(told, files, _WHAT), view, changed)
    except (ValueError, zlib.error, RecursionError):
        pass
    raise damaged(_WHAT)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _written(data: bytes) -> Any:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode()}


def _read(name: str, written: Any, published: Mapping[str, bytes]) -> bytes:
    match written:
        case str():
            return written.encode()
        case {"base64": str(text)}:
            return base64.b64decode(text)
        case {"published": str()} if name in published:
            return published[name]
        case {"published": str()}:
            message = f"{_WHAT} builds on '{shortened(name)}', which this page does not hold"
            raise problem("file", message, None, "open it in the page that it was made in")
    raise damaged(_WHAT)
