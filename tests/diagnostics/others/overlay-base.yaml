format: 1
id: overlay-base
extends: ../../games/gulch.yaml
