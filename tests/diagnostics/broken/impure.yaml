format: 1
id: impure
formulas:
  nerve: d6 + 1
conditions:
  brave:
    while: nerve > 3
#          ^ error[impure]: rolls dice … 'while' may not
