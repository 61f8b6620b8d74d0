format: 1
id: yaml-indentation
constants:
    save_dc: 10
  saves: 3
# ^ error[yaml]: indented … line it up
