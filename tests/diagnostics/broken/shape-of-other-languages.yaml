format: 1
id: shape-of-other-languages
sheet:
  health: int
actions:
  one:
    do:
      - if health > 1: [health -= 1]
#       ^ error[unknown-key]: write 'if: health > 1' … 'then:'
  two:
    do:
      - if: health > 1
        then: [health -= 1]
        elif: health > 0
#       ^ error[unknown-key]: 'cases:'
  three:
    do:
      - if: health > 1
        do: [health -= 1]
#       ^ error[shape]: write 'then'
