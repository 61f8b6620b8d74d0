format: 1
id: overlay-path
extends: ../../games/ember.yaml
remove:
  - scenaros.duel
#   ^ error[overlay-path]: 'scenaros' … 'scenarios'
patch:
  constants.save_cd: 12
#           ^ error[overlay-path]: 'save_cd' … 'save_dc'
  actions.stabilise.do.0: health = 1
#                      ^ error[overlay-path]: cannot pick out one step
  tables.trauma.roll: 2d6 - armor[place]
#                           ^ error[unknown-name]: 'armor' … 'armour'
  modifiers.speed.terms.Walking: {vaule: 25}
#                                 ^ error[unknown-key]: 'vaule' … 'value'
