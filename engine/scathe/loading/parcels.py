"""A ruleset that travels: its own files, and how they are to be loaded. As a file, it is a zip."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from scathe.diagnostics import ScatheError, problem
from scathe.host.files import decode, within_size
from scathe.loading import bundled
from scathe.loading.entries import text_of
from scathe.loading.sources import is_yaml
from scathe.loading.yaml_text.reader import top_of
from scathe.model.written import Mapping as Written
from scathe.support import limits
from scathe.support.wording import listing, shortened

MANIFEST = "scathe.json"
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError)
_VERSION = 1
_UNSAFE = re.compile(r"[\x00-\x1f\\\ud800-\udfff]|^\w:|(^|/)\.{0,2}(/|$)|[^/]{256}|^\.scathe(/|$)")
_LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")


@dataclass(frozen=True)
class Parcel:
    """`main` and each overlay is one of `files`, or a bundled id. `tried` is the Odds view's."""

    main: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    overlays: list[str] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    tried: dict[str, Any] = field(default_factory=dict)

    @property
    def manifest(self) -> dict[str, Any]:
        parts = {"with": self.overlays, "set": self.settings, "tried": self.tried}
        return {"version": _VERSION, "main": self.main} | {k: v for k, v in parts.items() if v}

    def names_in(self, folder: Path) -> list[str]:
        """What to load, the main file first, once the files lie in this folder."""
        games = bundled.rulesets()
        names = self.main, *self.overlays
        return [str(folder / name if name in self.files else games[name]) for name in names]


def checked(manifest: Any, files: Mapping[str, bytes], what: str) -> Parcel:
    """From a stranger. `what` is how a message names it."""
    require_safe(files, what)
    match manifest:
        case {"version": int(version)} if version > _VERSION:
            raise problem("format", f"{what} was made by a later scathe", None, "upgrade scathe")
        case {"main": str(main)}:
            parts = manifest.get("with", []), manifest.get("set", {}), manifest.get("tried", {})
            match parts:
                case list(overlays), dict(settings), dict(tried) if all(
                    isinstance(each, str) for each in (*overlays, *settings.values())
                ):
                    for name in {main, *overlays} - {*files, *bundled.rulesets()}:
                        message = f"{what} names '{shortened(name)}', and does not hold it"
                        raise problem("file", message, None, "ask for it again")
                    return Parcel(main, files, overlays, settings, tried)
    raise damaged(what)


def damaged(what: str) -> ScatheError:
    return problem("file", f"{what} is damaged or cut short", None, "ask for the whole of it again")


def require_safe(files: Mapping[str, bytes], what: str) -> None:
    _require_few(len(files), what)
    for name, data in files.items():
        parents = map(str, PurePosixPath(name).parents)
        if _UNSAFE.search(name) or len(name) > 1000 or any(each in files for each in parents):
            message = f"{what} holds a file that cannot lie in its folder, {shortened(name)!r}"
            raise problem("file", message, None, "give the file a plain name")
        within_size(data, name)


def _require_few(count: int, what: str) -> None:
    if count > limits.FILES:
        message = f"{what} holds more than the limit of {limits.FILES} files"
        raise problem("limit", message, None, "leave out those that the rules do not use")


def to_zip(parcel: Parcel) -> bytes:
    """The same parcel gives the same bytes."""
    manifest = json.dumps(parcel.manifest, indent=2).encode()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in {**parcel.files, MANIFEST: manifest}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def from_zip(data: bytes, name: str) -> Parcel:
    """One that `to_zip` wrote, or a folder of rules that somebody zipped."""
    what, files = f"'{name}'", unzipped(data, name)
    # A zipped folder has its name before every file's.
    while files and len({each.partition("/")[:2] for each in files}) == 1 and "/" in min(files):
        files = {each.partition("/")[2]: content for each, content in files.items()}
    if MANIFEST not in files:
        if not (main := main_of(files)):
            raise problem("file", f"{what} holds no ruleset", None, "unzip it, and name a file")
        return Parcel(main, files)
    try:
        return checked(json.loads(files.pop(MANIFEST)), files, what)
    except (ValueError, RecursionError):
        raise damaged(what) from None


def unzipped(data: bytes, name: str) -> dict[str, bytes]:
    what, most = f"'{name}'", limits.PARCEL_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [each for each in archive.infolist() if not each.is_dir()]
            parts = [each for each in parts if not _LITTER.search(each.filename)]
            _require_few(len(parts) - 1, what)
            if sum(each.file_size for each in parts) > most:
                message = f"{what} unpacks to more than the limit of {most:,} bytes"
                raise problem("limit", message, None, "leave out what the rules do not use")
            # Only these two are unpacked a little at a time, and so stop at the stated size.
            if any(
                p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts
            ):
                raise problem("file", f"{what} is packed in an unusual way", None, "unzip it")
            files = {p.filename: archive.open(p).read(p.file_size) for p in parts}
    except RuntimeError:
        raise problem("file", f"{what} is locked with a password", None, "unzip it") from None
    except ZIP_DAMAGE:
        raise damaged(what) from None
    require_safe({each: data for each, data in files.items() if each != MANIFEST}, what)
    return files


def header_of(data: bytes, name: str) -> Written | None:
    try:
        return top_of(decode(data, name))
    except ScatheError:
        return None


def main_of(files: Mapping[str, bytes]) -> str | None:
    """The rule file that the others serve. One that cannot be read may be it, to be mended."""
    rules = [name for name in files if is_yaml(name)]
    if bundled.MAIN_FILE in rules:
        return bundled.MAIN_FILE
    headers = {name: header_of(files[name], name) for name in rules}
    heads = {name: each for name, each in headers.items() if each and text_of(each, "id")}
    heads = {name: each for name, each in heads.items() if "save" not in each.pairs}
    bases = {PurePosixPath(text_of(each, "extends")).name for each in heads.values()}
    tops = [name for name in heads if not bases & {*PurePosixPath(name).parts}] or [*heads]
    tops = tops or [name for name, each in headers.items() if each is None]
    if len(tops) > 1:
        message = f"these are several rulesets: {listing(sorted(tops))}"
        raise problem("file", message, None, "take one at a time, with the files that it uses")
    return next(iter(tops), None)
