format: 1
id: dice
constants:
  size: -1
formulas:
  attack: dice(size, 6)
#         ^ error[dice]: cannot roll -1 dice
