format: 1
id: yaml-colon-in-prose
description: Be warned: it hurts
#                     ^ error[yaml]: colon … quotes
