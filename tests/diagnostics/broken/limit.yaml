format: 1
id: limit
formulas:
  storm: 1000000d1000000
#        ^ error[limit]: limit of 1,000
