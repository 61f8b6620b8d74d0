format: 1
id: unreached
tables:
  coin:
    roll: d2
    rows:
      1: Heads.
      2: Tails.
#     ^ warning[unreached]: row '2' of 'coin' … add one
examples:
  a 1 is heads:
    rolls: [1]
    do: [roll: coin]
