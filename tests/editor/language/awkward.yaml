# Names in every place that is not a plain expression, and words that only look like them.
format: 1
id: awkward
description: A rat has health, and a bite has a kind.
constants:
  rats: 2
enums:
  kind: [player, gm, "deep"]
records:
  bite: {kind: kind, health: int, title: text}
shared:
  alarm: {type: int, default: rats}
sheet:
  "health": {type: int, default: 3}
  level: {type: int, default: 7}
  bites: list of bite
  guard: {type: int, per: kind, default: {player: 1, else: 0}}
events: [dusk]
choices:
  worst:
    by: player
    ask: Which bite, at health {health}?
    inputs: {least: int}
    type: bite
    options: "[b for b in bites where b.health >= least]"
    default: first(bites)
conditions:
  shaken: {levels: 3, fades: {dusk: 1}}
  dazed:
    lasts: {dusk: 1}
    triggers:
      dusk: [alarm += 1]
actions:
  treat:
    do:
      - let b = choose(worst(least = 0))
      - change: b in bites
        do: [b.health += guard.player]
      - health = b.health
profiles:
  vermin: {health: 1, conditions: [dazed]}
  king: {like: vermin, conditions: {shaken: 3}, guard: {deep: 2}}
examples:
  a pack:
    start: {alarm: 0}
    cast:
      warden: {bites: [{kind: kind.deep, health: 4, title: deep}]}
      rat: {like: king, copies: rats, rat_1: {health: 2}}
    do:
      - call: warden.treat
      - emit: rat.dusk
    expect:
      - warden.health == 5 and alarm == 2 and rat_1.health == 2 and rat_2.guard[deep] == 2
      - '[r.health for r in rat by lowest r.health] == [1, 2]'
      - rat_1.shaken.level == 2 and rat_1.level == 7
      - first(warden.bites).title == "deep"
