format: 1
id: export-loss
tables:
  harm:
    roll: d6
    clamp: true
    rows:
      1-6: Hurt.
