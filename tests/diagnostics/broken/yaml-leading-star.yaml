format: 1
id: yaml-leading-star
description: *Very* deadly
#            ^ error[yaml]: leading '*' … quotes
