format: 1
id: yaml-leading-greater
tables:
  harm:
    roll: d20
    rows:
      1-9: Fine.
      >=10: Hurt.
#     ^ error[yaml]: leading '>' … '10+'
