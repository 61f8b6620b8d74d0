format: 1
id: missing-key
tables:
  harm:
# ^ error[missing-key]: needs 'roll' or 'key'
    rows: {1: Hurt.}
modifiers:
  bonus:
# ^ error[missing-key]: needs 'stack'
    terms: {Luck: 1}
