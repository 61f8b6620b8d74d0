format: 1
id: ambiguous-emit
events: [dusk]
scenarios:
  night:
    cast: {ann: {}, bo: {}}
    do:
      - emit: dusk
#             ^ warning[ambiguous-name]: only the first … 'everyone.dusk'
    report: {calm: true}
