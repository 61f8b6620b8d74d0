format: 1
id: file
include: [../elsewhere.yaml]
#         ^ error[file]: not a YAML file in the ruleset's folder
