format: 1
id: bad-name
formulas:
  save dc: 10
# ^ error[bad-name]: cannot be a name … 'save_dc'
  d6: 3
# ^ error[bad-name]: cannot be a name … dice
