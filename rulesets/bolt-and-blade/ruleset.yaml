# To play, start with take_damage, then start_turn and end_turn.
format: 1
id: bolt-and-blade
title: Bolt & Blade
description: >-
  Grim far-future adventure. Big hits leave wounds, wounds leave scars, and a character out of
  Vitality rolls for their life.
source: >-
  The mechanics of "Wounds, Scars & Death", a chapter of Bolt & Blade, retold in new words. The
  chapter's wound and legacy tables were not available, so the ones here are stand-ins. The
  default answer to each choice is a suggestion, and no part of the game.

gained: [has_fallen]
include:
  - checks.yaml
  - damage.yaml
  - downed.yaml
  - wounds.yaml
  - scars.yaml
  - recovery.yaml
  - fate.yaml
  - death.yaml
  - scenarios.yaml
  - examples-damage.yaml
  - examples-wounds.yaml
  - examples-death.yaml
  - examples-defaults.yaml

enums:
  character_role: [player_character, named_npc, ordinary_npc]

sheet:
  role: character_role
  level: {type: int, default: 1, min: 1}
  max_vitality:
    title: Maximum Vitality
    type: int
    default: 20
    min: 1
    assumed: The chapter builds no characters. Every starting number on this sheet is a sample.
  vitality:
    title: Vitality
    description: >-
      How much fight you have left. It never goes below 0 or above your maximum. At 0 you are
      Downed.
    type: int
    default: max_vitality
    min: 0
    max: max_vitality
  toughness: {title: Toughness, type: int, default: 2}
  intellect: {title: Intellect, type: int, default: 1}
  medicae: {title: Medicae, type: int, default: 1}

events:
  turn_start: The character's turn begins.
  turn_end: The character's turn is over.

actions:
  start_turn:
    description: >-
      If you are Dying, make a Death Save, or spend a point of Fate to become Stable without
      rolling.
    do: [emit: turn_start]
  end_turn:
    description: If you are Ablaze, lose that Vitality now, and then any for Bleeding.
    do: [emit: turn_end]
  use_bonus_action:
    description: Stands for any Bonus Action from the rest of the game.
    tags: [bonus_action]
    do: [say: The Bonus Action goes ahead.]
  use_reaction:
    description: Stands for any Reaction from the rest of the game.
    tags: [reaction]
    do: [say: The Reaction goes ahead.]
