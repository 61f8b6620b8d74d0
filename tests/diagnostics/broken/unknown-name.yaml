format: 1
id: unknown-name
enums:
  place: [head, body]
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
  hurt: place
conditions:
  dazed: {while: health < 3}
actions:
  act:
    do:
      - hurt = haed
#              ^ error[unknown-name]: 'haed' … 'head'
      - gain: dzed
#             ^ error[unknown-name]: no condition … 'dazed'
      - say: "Only {helth} left."
#                   ^ error[unknown-name]: 'helth' … 'health'
      - let die = flor(d6 / 2)
#                 ^ error[unknown-name]: 'flor' … 'floor'
      - health -= die
