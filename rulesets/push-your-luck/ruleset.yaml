# To play, start with skill_roll, attack and take_damage, then end_turn and the rests.
format: 1
id: push-your-luck
title: Push Your Luck
description: >-
  Roll a handful of d6 and look for sixes. Any roll may be pushed for a second try, at the price of
  stress. Stress adds dice to every roll, until one of them sets off a panic.
source: >-
  The mechanics of dice pools, stress dice and Health come from the Year Zero Engine, by Tomas Härenstam
  and Free League (Fria Ligan AB), as its Standard Reference Document v1.0 sets them out. They are told
  here in this ruleset's own words, written by generative AI. The panic and injury tables and the sample
  characters are its own too. This game is not affiliated with, sponsored, or endorsed by Fria Ligan AB.

gained: [attackers, defenders]
include:
  - rolls.yaml
  - panic.yaml
  - fights.yaml
  - injuries.yaml
  - scenarios.yaml
  - examples-rolls.yaml
  - examples-harm.yaml

constants:
  health_bonus: {value: 1, description: Added to the average of Strength and Agility.}
  health_per_shift:
    value: 1
    assumed: Every shift of rest gives this back, to the Broken and the merely hurt alike.

enums:
  attribute: [strength, agility, wits, empathy]
  skill: [force, melee, stamina, marksmanship, mobility, stealth, crafting, observation, survival,
          healing, insight, persuasion]

sheet:
  npc:
    title: NPC
    description: The GM's characters never push, gain no stress, and roll no critical injuries.
    assumed: This keeps the GM's side quick. What becomes of a Broken NPC is for the GM to say.
    type: bool
  attributes:
    description: Each runs from 1 to 5, and 3 is ordinary.
    type: int
    per: attribute
    default: 3
    min: 1
    max: 5
  skills:
    description: Each runs from 0 to 5. You may roll a skill in which you have no level.
    type: int
    per: skill
    min: 0
    max: 5
  health:
    title: Health
    description: Starts at your full Health. At 0 you are Broken.
    assumed: Of the reference's ways to track harm, this is Health alone, with no Resolve.
    type: int
    default: full_health
    min: 0
    max: full_health

formulas:
  full_health:
    title: Full Health
    description: The average of Strength and Agility, rounded up, plus {=health_bonus}.
    value: ceil((attributes[strength] + attributes[agility]) / 2) + health_bonus

events:
  turn_end: The character's turn is over. A round of turns takes some seconds.
  stretch_end: The character has rested for a stretch, which is five to ten minutes.
  shift_end: The character has rested for a shift, which is five to ten hours.
  day_end: A day has gone by.

actions:
  end_turn:
    description: If you are Dying at level {=save_each_round}, make a death save.
    do: {emit: turn_end}

  rest_a_stretch:
    description: >-
      Sit somewhere safe for five to ten minutes. You lose {=stress_per_stretch} stress, and any
      panic short of a collapse ends. You cannot while Dying at level {=save_each_round}.
    tags: [resting]
    requires: {that: dying.level < save_each_round, else: the next death save is only a round away}
    do: {emit: stretch_end}

  rest_a_shift:
    description: >-
      Rest for five to ten hours. Any panic ends, all your stress goes, and you regain
      {=health_per_shift} Health. You cannot while Dying at level {=save_each_stretch} or more.
    tags: [resting]
    requires: {that: dying.level < save_each_stretch, else: a death save will not wait a shift}
    do:
      - emit: shift_end
      - {when: not dead, do: health += health_per_shift}

  end_day:
    description: Count a day off each injury that is mending. You cannot while Dying.
    tags: [resting]
    requires: {that: not dying, else: the next death save will not wait a day}
    do: {emit: day_end}
