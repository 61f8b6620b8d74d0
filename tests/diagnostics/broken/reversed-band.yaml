format: 1
id: reversed-band
tables:
  harm:
    roll: d6
    rows:
      1-3: Fine.
      6-4: Hurt.
#     ^ error[reversed-band]: backwards … '4-6'
