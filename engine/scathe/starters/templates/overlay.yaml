# House rules. Only what differs goes here; all the rest comes from the game that it extends.
format: 1
id: $id
title: $title
extends: $extends

$patch
# 'add' appends to a list, or gives a mapping new keys:
# add:
#   modifiers.NAME.terms:
#     Home ground: 1

# 'remove' takes out an entry, a row or a term:
# remove:
#   - actions.NAME

# New entries go under the usual sections, such as constants, tables, conditions and actions.
