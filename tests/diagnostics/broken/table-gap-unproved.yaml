format: 1
id: table-gap-unproved
tables:
  trauma:
    inputs: {bonus: int}
    roll: d6 + bonus
#         ^ warning[table-gap]: 0 or less … 7 or more … clamp
    rows:
      1-3: A bruise.
      4-6: Rattled.
