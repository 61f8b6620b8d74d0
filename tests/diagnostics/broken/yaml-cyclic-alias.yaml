format: 1
id: yaml-cyclic-alias
constants: &all
  again: *all
#        ^ error[yaml]: inside its own value
