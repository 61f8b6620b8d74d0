format: 1
id: syntax-that-would-pass
sheet:
  health: int
actions:
  act:
    do:
      - health =- 1
#              ^ error[syntax]: could mean two things … '-='
      - health = -1
      - health -= count_faces(3d6, 5-6)
#                                  ^ error[syntax]: subtraction … 5..6
      - if: d6 in [1-3, 6]
#                  ^ error[syntax]: subtraction … 1..3
        then: []
      - health -= dice(3, d6)
#                         ^ error[type-mismatch]: number of sides … dice(3, 6)
      - health -= max(3d6)
#                     ^ error[type-mismatch]: 3d6kh1
      - damage = d6
#       ^ error[unknown-name]: 'let damage = …'
      - health -= damage
      - if: d6 == 5 or 6
#                      ^ error[type-mismatch]: in [5, 6]
        then: []
      - gain:prone
#           ^ error[syntax]: space after the colon
