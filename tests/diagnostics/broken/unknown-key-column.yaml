format: 1
id: unknown-key-column
tables:
  harm:
    roll: d2
    columns: {days: int, pain: int}
    rows:
      1: {days: 1, pain: 1}
      2: {dyas: 2, pain: 1}
#         ^ error[unknown-key]: no column 'dyas' … 'days'
