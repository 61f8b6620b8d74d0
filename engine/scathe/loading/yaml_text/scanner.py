"""PyYAML's parser in Python, for where its C one is missing, as in a browser.

Left alone, it refuses a tab between words, and ends a text in brackets at a question mark. The C
one does neither, and a file must mean the same to both.
"""

import re
from typing import Any

import yaml

_BREAKS = "\r\n\x85\u2028\u2029"
_BLANKS = re.compile("[ \t]*")
_SPACES = re.compile(" *")
_COMMENT = re.compile(f"#[^\0{_BREAKS}]*")
_TABBED_HEADER = re.compile(r"([-+]?[1-9]?|[1-9][-+])(?: *\t[ \t]*|(?=#))")


def _words(ends: str) -> re.Pattern[str]:
    word = f"(?:[^:\0 \t{_BREAKS}{ends}]++|:(?![\0 \t{_BREAKS}{ends}]))++"
    return re.compile(f"{word}(?:[ \t]++(?!#){word})*+")


_IN_BLOCK, _IN_BRACKETS = _words(""), _words(r",\[\]{}")


class InPython(yaml.BaseLoader):
    def _take(self: Any, pattern: re.Pattern[str]) -> str:
        """What matches here, which is never a line's end."""
        found = pattern.match(self.buffer, self.pointer)
        text = found[0] if found else ""
        self.pointer += len(text)
        self.index += len(text)
        self.column += len(text)
        return text

    def scan_to_next_token(self: Any) -> None:
        if self.index == 0 and self.peek() == "\ufeff":
            self.forward()
        while True:
            # Where a key may begin, a tab would be indentation.
            self._take(_SPACES if self.allow_simple_key and not self.flow_level else _BLANKS)
            if self.buffer[self.pointer] == "#":
                self._take(_COMMENT)
            if self.buffer[self.pointer] not in _BREAKS:
                return
            self.scan_line_break()
            self.allow_simple_key = self.allow_simple_key or not self.flow_level

    def scan_plain(self: Any) -> Any:
        start = end = self.get_mark()
        parts: list[str] = []
        gap: list[str] | None = []
        while words := self._take(_IN_BRACKETS if self.flow_level else _IN_BLOCK):
            parts += [*(gap or ()), words]
            self.allow_simple_key, end = False, self.get_mark()
            self._take(_BLANKS)
            if self.buffer[self.pointer] not in _BREAKS:
                break
            gap = self.scan_plain_spaces(self.indent + 1, start)
            is_indented = self.column > self.indent
            if gap and is_indented:
                self._take(_BLANKS)
            if not gap or self.peek() == "#" or not (is_indented or self.flow_level):
                break
        return yaml.ScalarToken("".join(parts), True, start, end)

    def scan_block_scalar_indicators(self: Any, start_mark: Any) -> Any:
        # The header of a block of text may end in tabs too, or run into its comment.
        if not (found := _TABBED_HEADER.match(self.buffer, self.pointer)):
            return super().scan_block_scalar_indicators(start_mark)
        given = found[1]
        self._take(_TABBED_HEADER)
        keeps = True if "+" in given else False if "-" in given else None
        return keeps, int(given.strip("+-") or 0) or None
