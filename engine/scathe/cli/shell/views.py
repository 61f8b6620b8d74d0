"""What the play shell shows: characters, sheets, menus and help."""

import shutil
from contextlib import suppress
from textwrap import fill

import scathe
from scathe.api.play import MisfitError, Session, number_text
from scathe.cli.changes import held
from scathe.cli.output import columns
from scathe.support.wording import listing, plural, shortened

# Each command's form and purpose.
COMMANDS = {
    "actions": ("actions", "what can be done now, and what is refused"),
    "sheet": ("sheet [NAME]", "a character's fields, modifiers and conditions, and what is shared"),
    "who": ("who", "everyone, with their conditions"),
    "add": (
        "add NAME [field=value …]",
        "bring in a character; also like=PROFILE, copies=3, side=SIDE",
    ),
    "switch": ("switch NAME", "change who is acting"),
    "remove": ("remove NAME", "take a character out"),
    "rename": ("rename NEW_NAME", "give the acting character another name"),
    "side": ("side SIDE|none", "put the acting character on a side"),
    "gain": ("gain CONDITION [LEVELS]", "give a condition, with its triggers"),
    "lose": ("lose CONDITION [LEVELS]", "end a condition, or lower it"),
    "roll": ("roll DICE", "roll dice, or a table"),
    "run": ("run NAME [input …]", "run a rule, whatever it is called"),
    "do": ("do STEP", "run any step as a rule file writes it"),
    "undo": ("undo", "take back the last change, dice included"),
    "dice": ("dice [physical|auto]", "type in real dice, or have them rolled"),
    "rule": ("rule NAME", "show a rule as it is written"),
    "reload": ("reload", "read the edited rule files again"),
    "mend": ("mend [N] [VALUE|reset]", "list or mend what does not fit the edited rules"),
    "save": ("save [FILE]", "save to this file from now on"),
    "help": ("help [NAME]", "this list, or what an action needs"),
    "quit": ("quit", "leave; so does Ctrl+D"),
}
_FORMS = [
    ("ACTION [input …]", "run an action, table or event; inputs go by position or as name=value"),
    ("NAME: …", "do one thing as another character"),
    ("… --rolls 12,3", "use these faces for this line"),
    ("? EXPRESSION", "work something out, and show why"),
    ("FIELD -= 2", "change the sheet by hand; also = and +="),
]
_KINDS = {"int": "a whole number", "number": "a number", "bool": "yes or no", "text": "a text"}
_KINDS["dice"] = "dice, such as 2d6+1"
_WIDEST_FORM = 38
_LONGEST_LIST = 12


def _width() -> int:
    return max(60, shutil.get_terminal_size((100, 24)).columns - 1)


def help_text(session: Session) -> str:
    taken = session.menu.runnables
    rows = [("/" * (name in taken) + form, why) for name, (form, why) in COMMANDS.items()]
    remark = (
        "Where a rule has the name of a command, the bare word runs the rule: /WORD is the command."
    )
    return "\n\n".join([columns(_FORMS + rows, "  "), fill(remark, _width())])


def misfits_text(error: MisfitError) -> str:
    """Each misfit, with the lines that mend it."""
    lines = []
    for number, misfit in enumerate(error.misfits, 1):
        ways = [f"mend {number} {each}" for each in misfit.options[:_LONGEST_LIST]]
        if not misfit.is_id:
            ways += [f"mend {number} VALUE"] * (not ways and not misfit.is_name)
            ways.append(f"mend {number} reset")
        limit = f"; {misfit.limit}" if misfit.limit else ""
        lines += [f"{number}. {misfit}{limit}", f"   type {listing(ways, 'or', most=20)}"]
    return "\n".join(lines)


def cast_text(session: Session) -> str:
    rows = []
    for name, character in session.everyone().items():
        mark, side = "*" if name == session.acting else " ", character.side
        rows.append((f"{mark} {name}" + f" ({side})" * bool(side), held(character)))
    return columns(rows)


def sheet_text(session: Session, name: str) -> str:
    character = session.game[name]
    rows = list(character.sheet_text.items())
    for each in session.menu.of_kind("modifier"):
        if not each.inputs:
            # One that cannot be worked out now says why when it is asked for.
            with suppress(scathe.ScatheError):
                total = session.game.perform(each.name, character=name).result
                rows.append((each.name, f"{number_text(total)} (modifier)"))
    text = f"{name}: {held(character)}\n{columns(rows, '  ')}".rstrip()
    shared = list(session.game.shared_text.items())
    return f"{text}\nShared:\n{columns(shared, '  ')}".rstrip() if shared else text


def form(runnable: scathe.Offer) -> str:
    inputs = (each.name if each.default is None else f"[{each.name}]" for each in runnable.inputs)
    return " ".join([runnable.name, *inputs])


def menu_text(session: Session, name: str) -> str:
    offers = session.game[name].actions
    groups = {
        f"{name} can:": [(form(o), o.description) for o in offers if not o.refusal],
        "Not now:": [(o.name, o.refusal) for o in offers if o.refusal],
    }
    parts = [f"{title}\n{_menu(rows)}" for title, rows in groups.items() if rows]
    lists = {
        "Tables": [each.name for each in session.menu.of_kind("table")],
        "Events": [each.name for each in session.menu.of_kind("event")],
        "Profiles to add": list(session.menu.profiles),
    }
    for title, names in lists.items():
        if names:
            parts.append(fill(f"{title}: {', '.join(names)}", _width(), subsequent_indent="  "))
    return "\n".join(parts) or "These rules have nothing to run."


def _menu(rows: list[tuple[str, str]]) -> str:
    left = max((len(words) for words, _ in rows if len(words) <= _WIDEST_FORM), default=0)
    lines = []
    for words, about in rows:
        start = f"  {words:{left}}  "
        lines.append((start + shortened(about, max(30, _width() - len(start)))).rstrip())
    return "\n".join(lines)


def kind_text(wanted: scathe.Input) -> str:
    if wanted.type in _KINDS or not wanted.options:
        return _KINDS.get(wanted.type, wanted.type)
    shown, more = ", ".join(wanted.options[:_LONGEST_LIST]), wanted.options[_LONGEST_LIST:]
    return f"{shown} and {plural(len(more), 'other')}" if more else shown


def usage_text(runnable: scathe.Offer) -> str:
    lines = [
        form(runnable),
        fill(runnable.description, _width(), initial_indent="  ", subsequent_indent="  "),
    ]
    for each in runnable.inputs:
        default = "" if each.default is None else f"; {each.default} if left out"
        about = f"{each.name}: {kind_text(each)}{default}. {each.description}"
        lines.append(fill(about, _width(), initial_indent="  ", subsequent_indent="    "))
    return "\n".join(filter(None, lines))
