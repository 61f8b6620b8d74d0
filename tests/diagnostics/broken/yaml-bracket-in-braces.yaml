format: 1
id: yaml-bracket-in-braces
conditions:
  odd: {while: 1 in [1, 3]}
#                   ^ error[yaml]: '[' … quotes
