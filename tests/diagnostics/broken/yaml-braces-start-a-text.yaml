format: 1
id: yaml-braces-start-a-text
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
actions:
  act:
    do:
      - say: {health} left
#            ^ error[yaml]: starts with '{' … quotes
