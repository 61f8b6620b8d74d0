"""Each hostile file must be refused with a message, quickly and in little memory."""

import io
import zipfile
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook
from timing import MEGABYTES, SCATHE, best, duration, process, report

SECONDS = 2
HEADER = "format: 1\nid: hostile\n"
ALIASES = "constants:\n  a0: &a0 [1]\n" + "".join(
    f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
TRIGGER = """
conditions:
  flicker:
    triggers:
      gained: [lose: flicker]
      lost: [gain: flicker]
actions:
  begin:
    do: [gain: flicker]
"""
# The sections of each rule file, and the command that meets its fault.
RULE_FILES = {
    "an alias bomb": (ALIASES, ["check"]),
    "100,000 nested brackets": (f"constants:\n  a: {'[' * 100_000}{']' * 100_000}", ["check"]),
    "20,000 parentheses": (f"formulas:\n  a: {'(' * 20_000}1{')' * 20_000}", ["check"]),
    "1000000d1000000": ("formulas:\n  a: 1000000d1000000", ["check"]),
    "extends itself": ("extends: hostile.yaml", ["check"]),
    "an endless trigger": (TRIGGER, ["run", "begin"]),
}


def measure() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "hostile.yaml"
        for name, (sections, (verb, *rest)) in RULE_FILES.items():
            path.write_text(HEADER + sections + "\n")
            _refused(name, verb, path, *rest)
        _write_zip_bomb(path := path.with_suffix(".xlsx"))
        _refused("a zip bomb named .xlsx", "check", path)


def _write_zip_bomb(path: Path) -> None:
    """A real workbook whose one sheet unpacks to a gigabyte."""
    Workbook().save(empty := io.BytesIO())
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            with new.open(name, "w") as part:
                part.write(old.read(name))
                for _ in range(1_000 if name.endswith("sheet1.xml") else 0):
                    part.write(b" " * 1_000_000)


def _refused(name: str, *words: object) -> None:
    (run,) = best(3, partial(process, *SCATHE, *words))
    code = run.output.partition("error[")[2].partition("]")[0]
    is_clear = run.status == 1 and bool(code) and "Traceback" not in run.output
    figures = f"{duration(run.seconds)}; {run.megabytes:.0f} MB; exit {run.status}, error[{code}]"
    is_met = is_clear and run.seconds <= SECONDS and run.megabytes <= MEGABYTES
    report(name, figures, f"{SECONDS} s and {MEGABYTES} MB", is_met)
