format: 1
id: patch-conflict
extends: ../../games/ember-gritty.yaml
patch:
  constants.save_dc: 14
# ^ warning[patch-conflict]: 'ember-gritty' also patches … wins
