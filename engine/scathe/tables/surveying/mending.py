"""Changing bands in a file of text, and not one byte besides."""

import re
from collections.abc import Mapping

from scathe.diagnostics import Source, Span, problem
from scathe.host.files import decode
from scathe.host.resaving import encoded_like
from scathe.model.written import Scalar
from scathe.support.wording import shortened
from scathe.syntax.bands import BAND_FIX
from scathe.tables.notation.labels import band_in, bands_of

_NUMBER = re.compile(r"(?<![\w#])\d+")
_BAND = re.compile(r"([*_`\"'\s]*)(.*?)([*_`\"'.:)†‡\s]*(?:\[\w{1,3}\])?)", re.DOTALL)


def can_mend(band: Scalar) -> bool:
    """Whether a band is written where it stands, as those of a list or a grid's cells are not."""
    written = band.span.text
    return bool(band_in(written)) or (len(written) < 80 and len(_NUMBER.findall(written)) == 2)


def mended(data: bytes, bands: Mapping[Span, str]) -> bytes:
    """The file with other bands in these places. Its encoding and its line ends stay."""
    source = decode(data, next((span.source.name for span in bands), ""))
    text = source.text
    for span in sorted(bands, key=lambda span: -span.start):
        _, start, end = span
        text = text[:start] + _rewritten(text[start:end], bands[span].strip(), span) + text[end:]
    return encoded_like(data, Source(source.name, text))


def _rewritten(written: str, typed: str, span: Span) -> str:
    band = band_in(typed)
    if band is None:
        raise problem("band", f"'{shortened(typed)}' is not a band", span, BAND_FIX)
    parts = _BAND.fullmatch(written)
    if parts and band_in(written) and not re.search(r"\d,\d|^\[", written):
        dash = re.search(r"(?<=\d) ?(?:--|[–—]|to) ?(?=\d)", written)
        return parts[1] + re.sub(r"(?<=\d)-(?=\d)", dash[0] if dash else "-", band) + parts[3]
    ends = [end for part in bands_of(band) for end in part]
    if len(ends) != 2 or None in ends:
        message = "this file gives each row a lowest and a highest roll"
        raise problem("band", message, span, "write one range, such as 3-4")
    return _NUMBER.sub(lambda _: str(ends.pop(0)), written, count=2)
