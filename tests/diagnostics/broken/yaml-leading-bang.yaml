format: 1
id: yaml-leading-bang
conditions:
  up:
    while: !down
#          ^ error[yaml]: leading '!' … 'not'
