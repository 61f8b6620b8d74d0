save: 1
ruleset: ember
generator: 000000000012d687
characters:
  Wren:
    sheet:
      max_health: 12
      health: 5
      grit: 2
      luck: 1
      armour:
        head: 0
        body: 2
        limb: 0
      injuries:
      - place: head
        grade: serious
      successes: 0
      failures: 0
    conditions:
    - dazed
    lasts:
      dazed:
        turn_end: 1
  Old Tom:
    sheet:
      max_health: 8
      health: 0
      grit: 2
      luck: 0
      armour:
        head: 0
        body: 0
        limb: 0
      injuries: []
      successes: 1
      failures: 2
    conditions:
    - prone
    - dying
