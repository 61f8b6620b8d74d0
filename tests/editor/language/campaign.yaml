format: 1
id: campaign
sheet: {health: {type: int, default: 4}}
profiles:
  hero: {health: 9}
scenarios:
  rest:
    do: health += 1
    report: {rested: health}
  raid:
    inputs: {orcs: {type: int, default: 1}}
    cast: {hero: {like: hero}, guard: {copies: 2}, orc: {copies: orcs}}
    do: [hero.health -= count(orc), guard_2.health -= 1]
    report: {stands: hero.health > 0}
  war:
    cast: {hero: {}, guard: {copies: 2}}
    do:
      - let raids = 0
      - while: raids < 2
        do:
          - play: raid(orcs = min(raids + 1, 2))
            as: fight
          - {when: fight.stands, play: hero.rest}
          - raids += 1
    report: {left: hero.health + guard_2.health}
examples:
  whole_war:
    cast: {hero: {health: 7}}
    do: {play: war, as: ending}
    expect: [ending.left == 8, hero.health == 6]
