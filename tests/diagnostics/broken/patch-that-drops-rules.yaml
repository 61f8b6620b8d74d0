format: 1
id: patch-that-drops-rules
extends: ../../games/ember.yaml
patch:
  conditions.dazed:
# ^ warning[patch-conflict]: its 'modifies' will be gone … 'conditions.dazed.lasts'
    lasts: {turn_end: 1}
  sheet:
# ^ error[overlay-path]: replace everything … dots
    grit: {type: int, default: 3}
