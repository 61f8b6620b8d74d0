format: 1
id: yaml-steps-without-then
sheet:
  health: int
actions:
  act:
    do:
      - if: health > 1
          - gain: prone
#               ^ error[yaml]: put 'then:' under the 'if'
