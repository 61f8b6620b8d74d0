format: 2
#       ^ error[format]: format 2 … upgrade
id: future
