# To play, start with start_turn, then strike or take_damage, then end_turn.
format: 1
id: four-degrees
title: Four Degrees
description: >-
  Tactical fantasy on a d20. Every check has four outcomes, so every +1 counts twice. Getting back
  up is easy, and each fall is nearer to the last.
source: >-
  The rules named here are shortened, and retold in new words. The giant rat's Hit Points, Armor Class,
  attack and damage are from Monster Core. The other sample characters are invented, and
  the default answer to each choice is a suggestion.
  ORC Notice: This product is licensed under the ORC License located at the Library of Congress at
  TX 9-307-067 and available online at various locations. All warranties are disclaimed as set forth
  therein.
  Attribution: This product is based on the following Licensed Material: Pathfinder Player Core © 2023,
  Paizo Inc.; Designers: Logan Bonner, Jason Bulmahn, Stephen Radney-MacFarland, and Mark Seifter.
  Authors: Alexander Augunas, Kate Baker, Logan Bonner, Jason Bulmahn, Carlos Cabrera, Calder CaDavid,
  James Case, Eleanor Ferron, Steven Hammond, Joan Hong, Vanessa Hoskins, James Jacobs, Jenny Jarzabski,
  Erik Keith, Dustin Knight, Lyz Liddell, Luis Loza, Patchen Mortimer, Dennis Muldoon, Stephen
  Radney-MacFarland, Mikhail Rekun, David N. Ross, Michael Sayre, Mark Seifter, Kendra Leigh Speedling,
  Mark Thompson, Clark Valentine, Andrew White, Landon Winkler, and Linda Zayas-Palmer.
  Pathfinder Monster Core © 2024 Paizo Inc.; Authors: Alexander Augunas, Dennis Baker, Kate Baker, Joshua
  Birdsong, Joseph Blomquist, Logan Bonner, Jason Bulmahn, James Case, John Compton, Paris Crenshaw, Adam
  Daigle, Darrin Drader, Brian Duckwitz, Robert N. Emerson, Scott Fernandez, Eleanor Ferron, Leo Glass,
  Matthew Goodall, BJ Hensley, Thurston Hillman, Vanessa Hoskins, James Jacobs, Jenny Jarzabski, Miko
  Kallio, Jason Keeley, Jeff Lee, Lyz Liddell, Luis Loza, Ron Lundeen, Robert G. McCreary,
  Philippe-Antoine Menard, Jacob W. Michaels, Dave Nelson, Jason Nelson, Tim Nightengale, Stephen
  Radney-MacFarland, Mikhail Rekun, Patrick Renie, Alex Riggs, David N. Ross, Michael Sayre, Mark Seifter,
  Chris S. Sims, Amber Stewart, Jeffrey Swank, William Thompson, Jason Tondro, Clark Valentine, Landon
  Winkler, Tonya Woldridge, and Linda Zayas-Palmer. If you use our
  Licensed Material, credit it as: Four Degrees, a ruleset of the scathe project.
  Reserved Material: none. Expressly Designated Licensed Material: none. "This product" is this ruleset alone.

gained: [count_drain, drain_changed, drain_counted, is_against, no_language_penalty, not_understood,
  pack, party, persistent_turn_limit, recovery_assisted, speaks_common, understood]
include:
  - checks.yaml
  - combat.yaml
  - damage.yaml
  - dying.yaml
  - conditions.yaml
  - recovery.yaml
  - scenarios.yaml
  - examples-combat.yaml
  - examples-dying.yaml
  - examples-conditions.yaml

sheet:
  level:
    type: int
    default: 1
    min: 1
    assumed: These rules build no characters. The sheet starts as a sample first-level warrior.
  monster:
    type: bool
    description: A monster dies at 0 Hit Points, and is never dying.
    assumed: In a fight, the monsters are one side.

events:
  turn_start: Your turn begins.
  turn_end: Your turn is over.
  respite: Ten minutes or more go by in peace.
  full_rest: You have had a full night's sleep.
