format: 1
id: table-overlap
tables:
  harm:
    roll: d6
    rows:
      1-3: Fine.
      3-6: Hurt.
#     ^ error[table-overlap]: two rows for 3 … 16.7%
