format: 1
id: choice
choices:
  effort:
    type: int
    options: 1..3
    default: 4
#            ^ error[choice]: not one of its options
actions:
  act:
    do:
      - say: "{choose(effort)}"
examples:
  it is played:
    do: [call: act]
