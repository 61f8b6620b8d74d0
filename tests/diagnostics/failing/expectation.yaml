format: 1
id: expectation
sheet: {health: {type: int, default: 5}}
examples:
  it starts at six:
    expect: health == 6
#           ^ error[expectation]: expected health == 6, but health is 5
