# 'patch' replaces what is at a dotted path. 'scathe show' prints the paths of any entry.
patch:
  constants.$name: $value  # it was $old

# The examples of the game itself are not run here, since house rules change what happens.
examples:
  the house rule applies:
    expect: $name == $value
