format: 1
id: unknown-key
sheet:
  health: {type: int, defualt: 5}
#                     ^ error[unknown-key]: 'defualt' … 'default'
actoins:
#< error[unknown-key]: 'actoins' … 'actions'
  rest:
    do:
      - helth += 1
#       ^ error[unknown-name]: 'helth' … 'health'
