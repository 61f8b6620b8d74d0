"""How a condition starts, what it does and how it ends."""

import pytest

from support import EMBER, loaded, rules_from

from ..pages import entry_of


def test_a_condition_says_how_it_starts_what_it_does_and_how_it_ends():
    assert entry_of(loaded(EMBER), "conditions-dazed").lines == [
        "Dazed",
        *("How it starts", "Through Trauma (5–8)."),
        *("Effect", "−2 to grit bonus."),
        *("How it ends", "At the second turn end."),
    ]
    assert entry_of(loaded(EMBER), "conditions-helpless").lines[2::2] == [
        "When the character is Dying, Stable or Dead.",
        "No “attack” actions.",
        "When the character is not Dying, Stable or Dead.",
    ]
    assert entry_of(loaded(EMBER), "conditions-standing").lines[2::4] == [
        "When health is above 0 and the character is not Prone.",
        "When health is at most 0 or the character is Prone.",
    ]
    assert "When Dying begins." in entry_of(loaded(EMBER), "conditions-prone").lines


@pytest.mark.parametrize("edition", ["gm", "player"])
@pytest.mark.parametrize(
    ("other_rule", "usual"),
    [("{do: [gain: dazed]}", ["Otherwise, at the next dusk."]), ("{do: []}", [])],
)
def test_a_count_given_beside_gain_is_how_the_condition_ends(edition, other_rule, usual):
    rules = rules_from(f"""
        events: [dusk]
        conditions: {{dazed: {{lasts: {{dusk: 1}}}}}}
        actions:
          club: {{do: [{{gain: dazed, lasts: d4}}]}}
          slap: {other_rule}
    """)
    lines = entry_of(rules, "conditions-dazed", edition).lines
    assert lines[6:] == ["When dusk has come d4 times, if it was gained through Club.", *usual]


def test_a_trigger_that_may_not_act_is_not_promised():
    rules = rules_from("""
        events: [dawn]
        conditions:
          asleep: {triggers: {dawn: [{if: d6 == 6, then: [lose: asleep]}], lost: [gain: groggy]}}
          groggy: {}
    """)
    assert entry_of(rules, "conditions-asleep").lines[-1] == "Possibly at dawn."
    assert entry_of(rules, "conditions-groggy").lines[2] == "When Asleep ends."
