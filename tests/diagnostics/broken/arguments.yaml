format: 1
id: arguments
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
actions:
  hurt:
    inputs: {amount: int}
    do:
      - health -= amount
  fall:
    do:
      - call: hurt
#             ^ error[arguments]: needs amount
      - call: hurt(1, 2)
#                     ^ error[arguments]: takes 1 input
