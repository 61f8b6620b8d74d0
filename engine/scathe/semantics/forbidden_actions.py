"""Which conditions rule out an action, by `forbids`, `allows` and `can_act`."""

from scathe.model.ruleset import Condition, Ruleset


class ForbiddenActions:
    def __init__(self, ruleset: Ruleset, tags: set[str]) -> None:
        self.ruleset, self.tags = ruleset, tags
        # The conditions that forbid each tag, by place. Those that may forbid any are at None.
        self._restricting: dict[str | None, list[tuple[int, Condition]]] = {}
        for place, entry in enumerate(ruleset.conditions.values()):
            named: list[str | None] = [tag.text for tag in entry.forbids]
            for tag in named if entry.allows is None and entry.can_act else [None]:
                self._restricting.setdefault(tag, []).append((place, entry))

    def forbidding(self, name: str) -> list[tuple[str, str]]:
        """Each condition that rules out an action or a tag, with the word that it rules out."""
        action = self.ruleset.actions.get(name)
        tags = [tag.text for tag in action.tags] if action else [name]
        is_bare = action and not tags and not action.internal
        own = name if action and name not in self.tags else None  # a tag hides it
        found: dict[int, tuple[str, str]] = {}
        for tag in [name] if is_bare else tags:
            for place, entry in (*self._restricting.get(tag, ()), *self._restricting.get(None, ())):
                allowed = {each.text for each in entry.allows or ()}
                if entry.can_act:
                    is_let_by = is_bare or entry.allows is None or tag in allowed or own in allowed
                else:
                    is_let_by = tag in allowed or name in allowed
                if not is_let_by or (not is_bare and any(tag == t.text for t in entry.forbids)):
                    found.setdefault(place, (entry.name, tag))
        for place, entry in (*self._restricting.get(name, ()), *self._restricting.get(None, ())):
            if any(own == word.text for word in entry.forbids):
                found.setdefault(place, (entry.name, name))
        return [found[place] for place in sorted(found)]
