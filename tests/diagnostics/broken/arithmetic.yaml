format: 1
id: arithmetic
formulas:
  share: 10 / 0
#             ^ error[arithmetic]: divides by zero
