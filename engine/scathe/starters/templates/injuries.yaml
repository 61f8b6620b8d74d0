# A small game to make your own. Every part works, so change one thing at a time and check it.
format: 1
id: $id
title: $title
description: Take risks, and roll for the harm that they do you.

# Numbers with names. Try another without editing, as in --set difficulty=15.
constants:
  difficulty:
    value: 11
    description: An attempt succeeds on this total or more.

# What every character keeps track of. A field stops at its min and max.
sheet:
  skill: {type: int, default: 2, description: It starts at 2.}
  poise:
    type: int
    default: 3
    min: 0
    description: It starts at 3, and never goes below 0. No rule here brings it back.

# A modifier adds up labelled terms, and the trace of a roll shows each of them.
modifiers:
  bonus:
    terms:
      Skill: {value: skill, description: Add your skill.}

# Moments that conditions can wait for.
events: [turn_end]

conditions:
  flustered:                # gained by a step, and lost when its time is up
    description: >-
      It lasts until your turn next ends. An attempt does not itself end your turn. Gaining this
      again makes it no worse.
    modifies: {bonus: -2}
    lasts: {turn_end: 1}
  overwhelmed:              # holds by itself, whenever its test does
    description: While your poise is 0, you cannot make an attempt.
    while: poise == 0

# Every result of the roll needs exactly one row. A row is a text, or has steps under 'do'.
tables:
  slip:
    roll: d6
    rows:
      1-3: Only a scratch.
      4-5:
        text: A knock on the head.
        do:
          - gain: flustered
      6:
        text: A deep cut.
        do:
          - poise -= 1

# What a character can do. Steps run from the top.
actions:
  attempt:
    description: >-         # players read this as the whole rule; {=name} quotes a constant
      Name your stakes: 1, or any whole number from 0 up, even more than your poise. Roll a d20 and
      add your bonus. On a total of {=difficulty} or more, it works. If not, lose poise equal to the
      stakes, then roll on Slip. You cannot try while Overwhelmed.
    inputs:
      stakes: {type: int, default: 1, min: 0}
    requires: not overwhelmed
    do:
      - if: d20 + bonus >= difficulty
        then:
          - say: It works.
        else:
          - poise -= stakes
          - roll: slip

# Questions for 'scathe odds' to answer exactly.
scenarios:
  hard_day:
    description: Five attempts in a row.
    repeat:
      - emit: turn_end
      - call: attempt
    until: overwhelmed
    rounds: 5
    report:
      gives_up: overwhelmed
      poise_left: poise

# Your rules at work, with the dice fixed. 'scathe test' plays them all.
examples:
  meeting the difficulty is enough:
    rolls: [9]              # 9 + Skill 2 = 11
    do:
      - call: attempt
    expect: poise == 3
  one short is a failure:
    rolls: [8, 3]           # the d20, then the d6 of the slip table
    do:
      - call: attempt
    expect: poise == 2
  a slip can fluster you until the turn ends:
    rolls: [1, 4]
    do:
      - call: attempt
      - expect: flustered and bonus == 0
      - emit: turn_end
    expect: not flustered
  high stakes can overwhelm you:
    rolls: [1, 6]
    do:
      - call: attempt(2)
    expect: overwhelmed
  stakes may be nothing, or more than you have:
    rolls: [4, 2, 3, 6]
    do:
      - call: attempt(0)
      - expect: poise == 3
      - call: attempt(5)
    expect: poise == 0
