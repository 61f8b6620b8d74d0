format: 1
id: $id
title: $title
sheet:                      # what every fighter keeps track of
  health: {type: int, min: 0}
  armour: int
  skill: int
  weapon: dice
profiles:                   # stat blocks
  knight: {health: 16, armour: 16, skill: 5, weapon: d8 + 3}
  goblin: {health: 7, armour: 13, skill: 4, weapon: d6 + 2}
conditions:
  standing: {while: health > 0, description: You can attack and be attacked while you have health.}
actions:
  take_turn:
    description: Attack the first enemy standing. If d20 + skill reaches their armour, roll your weapon off their health.
    do:
      - when: standing and any(c.standing for c in enemies)
        do:
          - let foe = first(c for c in enemies where c.standing)
          - {when: d20 + skill >= foe.armour, do: foe.health -= weapon}
scenarios:                  # questions for 'scathe odds'
  fight:
    inputs: {goblins: {type: int, default: 2, min: 1}}
    cast: {hero: {like: knight}, raider: {like: goblin, copies: goblins}}
    sides: {heroes: [hero], raiders: [raider]}
    repeat: {call: everyone.take_turn}
    until: not any(c.standing for c in heroes) or not any(c.standing for c in raiders)
    report: {wins: any(c.standing for c in heroes)}
