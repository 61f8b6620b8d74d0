"""Which files hold rules, and which come with scathe."""

from pathlib import Path

from scathe.host.files import real_path
from scathe.loading import bundled as bundled
from scathe.loading.likeness import looks_like_rules as looks_like_rules
from scathe.loading.ruleset_writer import bundled_id as bundled_id
from scathe.loading.sources import is_yaml as is_yaml


def is_bundled(file: Path) -> bool:
    return any(file.is_relative_to(real_path(main.parent)) for main in bundled.rulesets().values())
