format: 1
id: type-mismatch
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
actions:
  act:
    do:
      - health = health / 2
#                ^ error[type-mismatch]: fraction … floor
      - if: health
#           ^ error[type-mismatch]: yes-or-no … compare it
        then:
          - roll: act
#                 ^ error[type-mismatch]: is an action, not a table … call: act
