format: 1
id: unreachable-row
tables:
  harm:
    roll: 2d6
    rows:
      1: Nothing.
#     ^ warning[unreachable-row]: never come up … modifier
      2-12: Hurt.
  doubled:
    roll: 2 * d3
    rows:
      2: Fine.
      3: Odd.
#     ^ error[unreachable-row]: never come up … skips
      4-6: Hurt.
