format: 1
id: cycle
formulas:
  speed: reach + 1
#        ^ error[cycle]: speed → reach → speed
  reach: speed - 1
actions:
  bounce:
    do:
      - call: bounce
#             ^ error[cycle]: leads back to itself … depth
      - say: "{speed}"
