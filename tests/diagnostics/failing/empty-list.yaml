format: 1
id: empty-list
sheet: {scars: list of int}
actions:
  act:
    do:
      - say: "{first(scars)}"
#              ^ error[empty-list]: no first item … otherwise
examples:
  it is played:
    do: [call: act]
