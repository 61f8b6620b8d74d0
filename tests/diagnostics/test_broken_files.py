"""Each file in broken/ marks what it must be told, in a comment under the place.

    health: {type: int, defualt: 5}
    #                   ^ error[unknown-key]: 'defualt' … 'default'

`#<` marks the first column. The words between the dots must all be in the message or its fix.
Nothing else may be reported.
"""

import re
from pathlib import Path

import pytest

import scathe

BROKEN = sorted((Path(__file__).parent / "broken").glob("*.yaml"))
MARK = re.compile(r"#(?:<| *(\^)) (\w+)\[([\w-]+)\]: (.*)")


def marks_in(path):
    line = 0
    for number, text in enumerate(path.read_text("utf-8").splitlines(), 1):
        if match := MARK.fullmatch(text):
            column = match.start(1) + 1 if match[1] else 1
            yield (line, column, match[2], match[3]), match[4].split(" … ")
        else:
            line = number


@pytest.mark.parametrize("path", BROKEN, ids=lambda path: path.stem)
def test_a_broken_file_is_told_exactly_its_faults(path):
    expected = dict(marks_in(path))
    found = scathe.check(path)
    assert expected
    assert [(d.line, d.column, d.severity, d.code) for d in found] == sorted(expected)
    for diagnostic, place in zip(found, sorted(expected), strict=True):
        assert diagnostic.file == str(path)
        assert diagnostic.fix
        for words in expected[place]:
            assert words in f"{diagnostic.message} {diagnostic.fix}"
