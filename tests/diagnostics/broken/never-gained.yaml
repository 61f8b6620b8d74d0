format: 1
id: never-gained
conditions:
  cursed: {}
# ^ warning[never-gained]: nothing can give 'cursed'
