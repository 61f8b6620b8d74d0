# To play, start with attack or take_damage, then start_turn and end_turn.
format: 1
id: fifth-edition
title: Fifth Edition
description: >-
  Heroic fantasy on a d20. You fight at full strength until your last hit point is gone, and then
  you roll for your life.
source: >-
  This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of
  the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The
  SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at
  https://creativecommons.org/licenses/by/4.0/legalcode. Its rules are shortened here, and retold in
  new words. The default answer to each choice is a suggestion, and no part of the game.

gained: [dodge_spoiled, fight_is_settled, fight_or_tend, is_against, party, raiders,
  recklessness_spent, take_turn_after_fight, with_reach]
include:
  - rolls.yaml
  - combat.yaml
  - hit-points.yaml
  - dying.yaml
  - conditions.yaml
  - rests.yaml
  - scenarios.yaml
  - examples-combat.yaml
  - examples-hit-points.yaml
  - examples-conditions.yaml

sheet:
  level:
    type: int
    default: 1
    min: 1
    max: 20
    assumed: These rules build no characters. The sheet starts as a sample first-level fighter.
  monster:
    type: bool
    description: A monster dies at 0 hit points, and makes no death saves.
    assumed: The source leaves this to the GM. In a fight, the monsters are one side.

events:
  turn_start: Your turn begins.
  turn_end: Your turn is over.
  hour: An hour goes by.

actions:
  start_turn:
    description: Begin your turn. If you are dying, make a death save.
    do: {emit: turn_start}
  end_turn:
    description: Finish your turn.
    do: {emit: turn_end}
