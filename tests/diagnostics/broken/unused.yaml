format: 1
id: unused
constants:
  spare: 3
# ^ warning[unused]: constant 'spare' is never used
records:
  wound: {days: int}
sheet:
  wounds: list of wound
actions:
  rest:
    inputs: {hours: int}
#            ^ warning[unused]: 'hours' is never used
    do:
      - let worst = first(wounds)
#           ^ warning[unused]: changed … only a copy
      - worst.days -= 1
