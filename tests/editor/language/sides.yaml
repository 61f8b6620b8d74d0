format: 1
id: sides
sheet:
  mark: character
  health: {type: int, default: 3}
choices:
  target: {inputs: {reach: int}, type: character, default: first(enemies)}
actions:
  aim: {do: [mark = choose(target(1))]}
profiles:
  rat: {health: 1}
  sly: {target: if reach > 0 then last(enemies) else self}
examples:
  each aims as it was told:
    cast:
      ana: {target: rat_2}
      bo: {target: first(swarm), like: [rat, sly]}
      rat: {copies: 2}
      cy: {like: sly}
    sides: {party: [ana, bo, cy], swarm: [rat_1, rat_2]}
    do: [call: party.aim]
    expect: [ana.mark == rat_2, bo.mark == rat_1, cy.mark == last(swarm), rat_1.health == 1]
