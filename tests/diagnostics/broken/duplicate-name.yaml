format: 1
id: duplicate-name
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
formulas:
  health: 3
# ^ error[duplicate-name]: already the name of a sheet field
  mend:
    inputs: {health: int}
#            ^ error[duplicate-name]: already the name of a sheet field
    value: health + 1
