# 'patch' replaces what is at a dotted path. 'scathe show' prints the paths of any entry.
# patch:
#   tables.NAME.roll: 2d6 + 1
