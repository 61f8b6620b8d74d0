format: 1
id: constant-test
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
actions:
  act:
    do:
      - if: d20 > 20
#           ^ warning[constant-test]: always false
        then: [health -= 1]
      - if: health >= 0
#           ^ warning[constant-test]: always true
        then: [health += 1]
