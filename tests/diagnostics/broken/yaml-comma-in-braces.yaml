format: 1
id: yaml-comma-in-braces
formulas:
  cap: {value: max(1, 2)}
#                   ^ error[yaml]: comma … quotes
