format: 1
id: band
tables:
  harm:
    roll: d6
    rows:
      one to three: Fine.
#     ^ error[band]: not a band
      4-6: Hurt.
