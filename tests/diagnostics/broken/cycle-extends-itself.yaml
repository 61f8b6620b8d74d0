format: 1
id: cycle-extends-itself
extends: cycle-extends-itself.yaml
#        ^ error[cycle]: extends itself
