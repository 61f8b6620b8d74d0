format: 1
id: missing-key
tables:
  harm:
# ^ error[missing-key]: needs 'roll' or 'key'
    rows: {1: Hurt.}
choices:
  spend_luck:
# ^ error[missing-key]: needs 'default'
    type: bool
