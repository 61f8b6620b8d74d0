format: 1
id: no-sample
scenarios:
  certain:
    report: {fails: false}
