format: 1
id: computed-condition
sheet:
  health: {type: int, default: 5, min: 0, max: 10}
conditions:
  down: {while: health == 0}
actions:
  act:
    do:
      - gain: down
#             ^ error[computed-condition]: computed by its 'while'
