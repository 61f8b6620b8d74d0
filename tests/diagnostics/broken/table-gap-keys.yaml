format: 1
id: table-gap-keys
enums:
  area: [head, arm]
  weapon: [sharp, blunt]
tables:
  effect:
    key: [area, weapon]
    rows:
      head:
        sharp: Scarred.
#       ^ error[table-gap]: under head has no row for blunt
      arm: Disabled.
