"""Short `default`s that come near best play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import Any, NamedTuple

import numpy as np

from scathe.analysis.policy.decision_trees import Node, Tree
from scathe.analysis.policy.features import Situation
from scathe.analysis.policy.strategies import Decision
from scathe.analysis.policy.terms import MOST_TESTS, if_else, options_text
from scathe.semantics.types import is_numeric

Cases = list[tuple[Decision, Situation]]

_MOST_ANSWERS = 10
_PICKED_FROM = (2, 3, 4, 5, 6)  # items, so that a die can make the pick
_MOST_MIXES = 4  # of each length


class Fitted(NamedTuple):
    """A `default` for each choice, and how many tests they have in all."""

    rules: dict[str, str]
    tests: int
    loss: float  # as fitted; only solving the rule gives the true one


class _Fit:
    """An answer that is not always on offer is paired with one that is, to fall back on."""

    def __init__(self, cases: Cases) -> None:
        self.choice = cases[0][1].choice
        useful = Counter[str]()
        for decision, situation in cases:
            for text, place in situation.answers.items():
                useful[text] += decision.weight * (decision.losses.max() - decision.losses[place])
        offered = {text: np.array([text in s.answers for _, s in cases]) for text in useful}
        ranked = [text for text, _ in useful.most_common()]
        # Of answers that lose alike the first is taken, so the plain ones come first.
        sure = sorted([t for t in ranked if offered[t].all()][:_MOST_ANSWERS], key=len)
        if any("(" not in text for text in sure) and not is_numeric(self.choice.type):
            sure = [text for text in sure if "(" not in text]
        unsure = [text for text in ranked if not offered[text].all()][:_MOST_ANSWERS]
        loss = {
            text: np.array([d.weight * d.losses[s.answers.get(text, 0)] for d, s in cases])
            for text in sure + unsure
        }
        sure = [
            t for at, t in enumerate(sure) if not any((loss[t] == loss[u]).all() for u in sure[:at])
        ]
        for text, mix in _mixes(cases, [t for t in ranked if offered[t].all()]).items():
            loss[text] = np.array([d.weight * _loss_of(mix, d, s) for d, s in cases])
            offered[text] = np.ones(len(cases), bool)
            sure.append(text)
        self._offered = offered
        self._answers = [(t, t) for t in sure] + [(t, u) for t in unsure for u in sure[:3]]
        columns = [
            np.where(offered[text], loss[text], loss[other]) for text, other in self._answers
        ]
        self.tree = Tree([situation.facts for _, situation in cases], np.column_stack(columns))

    def text(self, node: Node, is_wary: bool) -> str:
        if node.split and node.sides:
            then, otherwise = (self.text(side, is_wary) for side in node.sides)
            return _either(node.split.text, then, otherwise)
        answer, other = self._answers[node.answer]
        offered = self._offered[answer]
        if not (offered & node.members).any():
            answer = other
        if is_wary and self.choice.options:
            listed = options_text(self.choice)
            fallback = f"first({listed})"
            return answer if "(" in answer else _either(f"{answer} in {listed}", answer, fallback)
        if answer == other or offered[node.members].all():
            return answer
        test = self.tree.exact_test(node.members, offered)
        return _either(test or f"{answer} in {options_text(self.choice)}", answer, other)


def _mixes(cases: Cases, sure: list[str]) -> dict[str, dict[str, float]]:
    """Picks from short lists, near the best mixes that come up most and near their mean."""
    plain = [text for text in cases[0][1].answers if text in sure and "(" not in text]
    secret = [
        (d.weight, d.mix[[s.answers[t] for t in plain]]) for d, s in cases if d.mix is not None
    ]
    secret = [(weight + 1e-300, mix) for weight, mix in secret if mix.sum() > 0.5]
    if not secret or len(plain) < 2 or not cases[0][1].may_pick:
        return {}
    mean = sum(weight * mix for weight, mix in secret)
    found = []
    for length in _PICKED_FROM:
        common = defaultdict[tuple[int, ...], float](float)
        for weight, mix in secret:
            common[_portions(mix, length)] += weight
        found += [_portions(mean, length), *nlargest(_MOST_MIXES, common, common.__getitem__)]
    return {
        f"pick([{', '.join(np.repeat(plain, counts))}])": {
            text: count / sum(counts) for text, count in zip(plain, counts, strict=True)
        }
        for counts in sorted(dict.fromkeys(found), key=sum)
        if sum(counts) > 1
    }


def _portions(mix: Any, length: int) -> tuple[int, ...]:
    """In lowest terms, by largest remainders."""
    exact = mix * length / mix.sum()
    counts = exact.astype(int)
    counts[np.argsort(counts - exact, kind="stable")[: length - counts.sum()]] += 1
    return tuple((counts // np.gcd.reduce(counts)).tolist())


def _loss_of(mix: dict[str, float], decision: Decision, situation: Situation) -> float:
    """Against the best reply to it."""
    regrets = decision.losses[:, None] if decision.regrets is None else decision.regrets
    places = [situation.answers[text] for text in mix]
    return float((np.array([*mix.values()]) @ regrets[places]).max(initial=0))


def _either(test: str, then: str, otherwise: str) -> str:
    if then == otherwise:
        return then
    if (then, otherwise) == ("false", "true"):
        return test.replace(" <= ", " > ") if " <= " in test else f"not {test}"
    if then.count("if ") == 1 and then.startswith("if ") and then.endswith(f" else {otherwise}"):
        return f"if {test} and {then.removeprefix('if ')}"
    return if_else(test, then, otherwise)


def drafts(cases: Cases, is_wary: bool) -> Iterator[Fitted]:
    """Ever longer rules. A wary one asks whether each answer is on offer before it gives it."""
    by_choice: dict[str, Cases] = {}
    for case in cases:
        by_choice.setdefault(case[1].choice.entry.name, []).append(case)
    fits = {name: _Fit(own) for name, own in by_choice.items()}
    for _ in range(2 * MOST_TESTS):
        rules = {name: fit.text(fit.tree.root, is_wary) for name, fit in fits.items()}
        leaves = [(leaf, fit.tree) for fit in fits.values() for leaf in fit.tree.leaves]
        plain = [fit.text(fit.tree.root, False) for fit in fits.values()]
        if (tests := sum(map(_tests_in, plain))) > MOST_TESTS:
            return
        yield Fitted(rules, tests, sum(leaf.loss for leaf, _ in leaves))
        leaf, tree = max(leaves, key=lambda each: each[0].split.gain if each[0].split else 0)
        if not leaf.split:
            return
        tree.grow(leaf)


def _tests_in(rule: str) -> int:
    words = rule.split()
    joins = sum(word.lstrip("(") in ("if", "and") for word in words)
    return max(joins, sum(word in ("<=", ">", "==") for word in words))
