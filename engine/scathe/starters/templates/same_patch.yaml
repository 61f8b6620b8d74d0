# 'patch' replaces what is at a dotted path. 'scathe show' prints the paths of any entry.
patch:
  constants.$name: $value  # as it was; put your own value here
