format: 1
id: ambiguous-name
enums:
  severity: [light, serious]
  armour: [light, heavy]
formulas:
  weight: light
#         ^ error[ambiguous-name]: severity and armour … 'severity.light'
