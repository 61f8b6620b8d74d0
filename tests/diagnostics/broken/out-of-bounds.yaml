format: 1
id: out-of-bounds
sheet:
  health: {type: int, default: 12, max: 10}
#                              ^ error[out-of-bounds]: above its max of 10
formulas:
  half: health / 2
