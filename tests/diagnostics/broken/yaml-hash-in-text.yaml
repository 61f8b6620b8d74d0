format: 1
id: yaml-hash-in-text
description: Lose item #1 from your pack
#                      ^ warning[yaml]: comment … quotes
