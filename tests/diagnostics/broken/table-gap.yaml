format: 1
id: table-gap
tables:
  trauma:
    roll: 2d6
    rows:
      4-: A bruise.
      5-8: Rattled.
      11+: A serious injury.
#     ^ error[table-gap]: no row for 9 or 10 … 19.4% … widen '5-8' or add a row '9-10'
