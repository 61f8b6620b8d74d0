format: 1
id: $id
title: $title

# A spreadsheet holds no rules, so these are guesses. Change any that are not your game's.
$assumed

sheet:                      # a field for each column, and one for the damage that is left to take
  $sheet
  health_left: {type: int, min: 0, default: $health}

rosters:                    # each row is a profile, and the file is read afresh every time
  $roster

conditions:
  standing: {while: health_left > 0, description: You fight on while you have health left.}

actions:
  strike:
    inputs: {foe: character}
    do:
      $strike
  take_turn:
    description: If you stand, strike the first enemy who does.
    requires: standing
    do:
      $turn

scenarios:
  fight:
    description: Two sides fight until one has fallen.
    inputs:
      our_number: {type: int, default: 1, min: 1}
      their_number: {type: int, default: 1, min: 1}
    cast:                   # try others, as in --sweep theirs.like=$name
      ours: {like: $ours, copies: our_number}
      theirs: {like: $theirs, copies: their_number}
    sides: {us: [ours], them: [theirs]}
    do: let order = [c for c in everyone by highest $order]
    repeat:
      - for: c in order
        do: {when: c.standing, call: c.take_turn}
    until: not any(c.standing for c in us) or not any(c.standing for c in them)
    report: {wins: any(c.standing for c in us)}
