"""What an editor asks of rule files. A cursor is a file's real path and an offset in its text."""

from weakref import WeakKeyDictionary

from scathe.diagnostics import Diagnostic
from scathe.editor.language.completion import OpenCall as OpenCall
from scathe.editor.language.completion import Suggestion as Suggestion
from scathe.editor.language.completion import call_at as call_at
from scathe.editor.language.completion import complete as complete
from scathe.editor.language.fixes import edit_for as edit_for
from scathe.editor.language.hover import Tooltip as Tooltip
from scathe.editor.language.hover import hover as hover
from scathe.editor.language.lenses import JUDGED as JUDGED
from scathe.editor.language.lenses import Verdict as Verdict
from scathe.editor.language.lenses import verdicts as verdicts
from scathe.editor.language.navigation import definition as definition
from scathe.editor.language.navigation import highlights as highlights
from scathe.editor.language.navigation import references as references
from scathe.editor.language.navigation import renamable as renamable
from scathe.editor.language.navigation import rename as rename
from scathe.editor.language.open_files import Analysis
from scathe.editor.language.open_files import Workspace as Workspace
from scathe.editor.language.outline import Heading as Heading
from scathe.editor.language.outline import outline as outline
from scathe.editor.language.symbols import file_of as file_of
from scathe.rulebook import undescribed_rules

_hints: WeakKeyDictionary[Analysis, list[Diagnostic]] = WeakKeyDictionary()


def diagnostics(analysis: Analysis) -> list[Diagnostic]:
    """What `check` finds, and a hint at each rule that the player's edition has no prose for."""
    if analysis not in _hints:
        _hints[analysis] = undescribed_rules(analysis.rules) if analysis.rules else []
    return analysis.diagnostics + _hints[analysis]
