format: 1
id: duplicate-key
constants:
  save_dc: 10
  save_dc: 12
# ^ error[duplicate-key]: already given on line 4
formulas:
  hard: save_dc + 5
