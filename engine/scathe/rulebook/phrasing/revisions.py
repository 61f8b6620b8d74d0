"""Which rules each house rule changes, and which descriptions that leaves out of date."""

from collections import defaultdict

from scathe.diagnostics import Span
from scathe.model.prose import RULES, descriptions, is_prose
from scathe.model.written import Written
from scathe.semantics.checking.quotes import quoted_names
from scathe.semantics.flow.usage import inherited
from scathe.semantics.program import Program


class Revisions:
    """A layer is known by its place: 0 is the base, and settings come after the last overlay."""

    def __init__(self, program: Program) -> None:
        self._ruleset = ruleset = program.ruleset
        self._places = {s: at for at, layer in enumerate(ruleset.layers) for s in layer.sources}
        # Prose never changes mechanics, so rewording is no house rule.
        self.changes = [
            change
            for change in ruleset.changes
            if change.path[0] != "examples" and not is_prose(ruleset, change.path)
        ]
        self.outdated: set[Span] = set()  # the names of entries, rows and terms
        marks: dict[str, int] = defaultdict(int)
        for change in self.changes:
            is_start = change.path[0] in ("sheet", "shared") and change.path[2:] == ("default",)
            if change.path[0] in RULES and change.path[1:] and not is_start:
                marks[change.path[1]] |= 1 << self._layer(change.span)
                self._outdate_parts(change.path, self._layer(change.span))
        # Prose that quotes a constant follows it. One that none quotes may be there in words.
        for name in ruleset.constants.keys() - quoted_names(ruleset) if self._places else ():
            if (value := ruleset.constants[name].value) and self._layer(value.span):
                marks[name] |= 1 << self._layer(value.span)
        self._marks = inherited(program, marks) if marks else {}
        for (section, name), prose in descriptions(ruleset).items():
            if self._marks.get(name, 0) >> self._layer(prose.span) > 1:
                self.outdated.add(ruleset.section(section)[name].span)

    def is_changed(self, rule: str, layer: int) -> bool:
        """Itself, or through a formula or an internal action that it uses."""
        return bool(self._marks.get(rule, 0) >> layer & 1)

    def _layer(self, span: Span) -> int:
        return self._places.get(span.source, len(self._ruleset.layers))

    def _outdate_parts(self, path: tuple[str, ...], layer: int) -> None:
        part: Written | None = self._ruleset.document
        for key in path:
            if part is None or not (pair := part.as_mapping().pairs.get(key)):
                return
            part = pair.value
            prose = part.as_mapping().scalar("description")
            if prose and self._layer(prose.span) < layer:
                self.outdated.add(pair.key.span)
