format: 1
id: yaml-no-break-space
constants:
  save_dc: 10
#< error[yaml]: not an ordinary space … retype
