format: 1
id: yaml-comma-in-text
tables:
  harm:
    roll: d2
    rows:
      1: {text: Hurt, but standing}
#                   ^ error[yaml]: comma … quotes
      2: Fine.
