format: 1
id: yaml-curly-quotes
description: “Be warned: it hurts”
#            ^ error[yaml]: curly … straight
