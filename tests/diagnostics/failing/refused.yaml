format: 1
id: refused
sheet: {health: int}
actions:
  act:
    requires: health > 0
#             ^ error[refused]: requires health > 0 … health is 0
    do: []
examples:
  it is played:
    do: [call: act]
