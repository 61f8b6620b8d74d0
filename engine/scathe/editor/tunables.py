"""Trying other values in a ruleset, and writing the result as a file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from weakref import WeakKeyDictionary

from scathe.api.rules import Rules, Settings, inspect
from scathe.diagnostics import Problems, ScatheError
from scathe.loading import ruleset_writer
from scathe.loading.arguments import as_pairs
from scathe.loading.settings import apply_settings, target_of
from scathe.model.ruleset import Ruleset
from scathe.model.written import inline
from scathe.play.menu import Input, describe_input, describe_inputs
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.program import places_of

_fingerprints: WeakKeyDictionary[Rules, bytes] = WeakKeyDictionary()


@dataclass(frozen=True)
class ScenarioNotes:
    """`labels` has each report's title."""

    name: str
    title: str
    description: str
    inputs: tuple[Input, ...]
    labels: dict[str, str]


def constants(rules: Rules) -> list[Input]:
    """Each constant, with its value as written under `default`."""
    program = rules.program
    return [
        describe_input(entry, program.constants[name])
        for name, entry in program.ruleset.constants.items()
    ]


def covers(rules: Rules, wide: str, narrow: str) -> bool:
    """Whether one setting is for the same thing as another, and for all whom that one names."""
    ruleset = rules.program.ruleset
    (group, path), (who, other) = target_of(ruleset, wide), target_of(ruleset, narrow)
    if path != other or not (group and who) or group == who:
        return path == other and group in (None, who)
    return any(
        (inner := places_of(each, who)) and {*inner} <= {*(places_of(each, group) or ())}
        for each in rules.program.scenarios.values()
    )


def choice_defaults(rules: Rules) -> dict[str, str]:
    """Each choice's default as written, on one line."""
    choices = rules.program.ruleset.choices
    return {name: " ".join(inline(entry.default).split()) for name, entry in choices.items()}


def scenarios(rules: Rules) -> list[ScenarioNotes]:
    return [
        ScenarioNotes(
            name,
            scenario.entry.label,
            scenario.entry.description,
            describe_inputs(scenario.entry.inputs, scenario.inputs),
            {report.name: report.label for report in scenario.entry.reports},
        )
        for name, scenario in rules.program.scenarios.items()
    ]


def written_text(rules: Rules, *, base_only: bool = False) -> tuple[str, ...]:
    """The text of every file, which tells a save that changed something from one that did not."""
    layers = rules.program.ruleset.layers[: -1 if base_only else None]
    return tuple(source.text for layer in layers for source in layer.sources)


def fingerprint(rules: Rules) -> bytes:
    """The same for two saves that differ only in comments, layout, prose or examples."""
    if rules not in _fingerprints:
        tree = ruleset_writer.mechanics(rules.program.ruleset)
        _fingerprints[rules] = sha256(ascii(tree or written_text(rules)).encode()).digest()
    return _fingerprints[rules]


def base_title(rules: Rules) -> str | None:
    """The title of the rules that the last overlay changes, or None if there is no overlay."""
    layers = rules.program.ruleset.layers
    return layers[-2].title if len(layers) > 1 else None


def with_inputs(rules: Rules, inputs: Mapping[str, Settings]) -> Rules:
    """Sets inputs by scenario, where a setting would reach every input of that name."""
    if not any(inputs.values()):
        return rules
    problems, ruleset = Problems(), rules.program.ruleset
    changed = dict(ruleset.scenarios)
    for name, values in inputs.items():
        alone = Ruleset(id="", title="", scenarios={name: changed[name]})
        changed |= apply_settings(alone, as_pairs(values), problems).scenarios
    program = check_ruleset(replace(ruleset, scenarios=changed, examples={}), problems)
    if problems.has_errors:
        raise ScatheError(problems.errors())
    return Rules(program, rules.warnings, rules.files, rules.arguments)


def load_base(
    rules: Rules, overlays: list[str], settings: Settings, unsaved: Mapping[Path, str]
) -> Rules:
    """The rules without their last overlay, under those of the settings that they know."""
    main = rules.files[0] if overlays else rules.program.ruleset.layers[-2].sources[0].name
    base = inspect(main, overlays=overlays[:-1], unsaved=unsaved).require_rules()
    for name, value in settings.items():
        try:
            base = base.with_settings({name: value})
        except ScatheError as error:
            if any(each.code != "unknown-name" for each in error.diagnostics):
                raise
    return base
