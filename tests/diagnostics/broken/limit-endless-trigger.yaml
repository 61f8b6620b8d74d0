format: 1
id: limit-endless-trigger
conditions:
  flicker:
    triggers:
      gained:
        - lose: flicker
#               ^ error[limit]: never end
      lost:
        - gain: flicker
