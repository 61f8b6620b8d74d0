format: 1
id: nobody
sheet: {health: int, rival: character}
actions:
  act:
    do:
      - rival.health -= 1
#       ^ error[nobody]: 'rival' is nobody … '!= nobody'
examples:
  it is played:
    do: [call: act]
