format: 1
id: return
actions:
  test_luck:
# ^ error[return]: can end without a result
    returns: bool
    do:
      - if: d6 > 3
        then:
          - return: true
