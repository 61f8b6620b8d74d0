format: 1
id: endless-loop
sheet:
  health: {type: int, default: 3}
  turns: int
actions:
  wait:
    do:
      - while: health > 0
#              ^ warning[endless-loop]: never ends … 'health > 0' … changes what it tests
        do: turns += 1
