format: 1
id: rolls
actions:
  act:
    do:
      - say: "{d6}"
examples:
  a roll:
    rolls: [six]
#           ^ error[rolls]: not a face
    do:
      - call: act
