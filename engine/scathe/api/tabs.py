"""Which files a page may show and write, and the words that it colours in them."""

from pathlib import Path

from scathe.editor.language.yaml_places import PROSE_KEYS as PROSE_KEYS
from scathe.host.files import real_path
from scathe.loading import bundled
from scathe.loading.likeness import looks_like_rules as looks_like_rules
from scathe.loading.loader import SUFFIXES as SUFFIXES
from scathe.syntax.parser import KEYWORDS as KEYWORDS


def is_bundled(file: Path) -> bool:
    return any(file.is_relative_to(real_path(main.parent)) for main in bundled.rulesets().values())
