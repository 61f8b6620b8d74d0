# After the fight: shock and medical aid.

constants:
  medic_bonus: 2
  margin_per_extra_bonus: {value: 2, min: 1, description: Each full margin this big adds 1 more.}

sheet:
  medic: {type: character, description: Whoever tends this character's wounds.}
  awaiting_shock:
    type: int
    per: severity
    min: 0
    description: Wounds that have not yet had their one shock roll.

formulas:
  has_medic:
    assumed: Nobody can be their own medic.
    value: medic != nobody and medic != self and not medic.dead and not medic.unconscious

tables:
  shock_difficulty:
    key: severity
    type: int
    rows: {light: 2, medium: 4, serious: 6, critical: 8, else: 0}

modifiers:
  shock_value:
    stack: sum
    inputs:
      aid: {type: int, default: 0}
    terms:
      WP: willpower
      Combat: combat
      Tiredness: tiredness_penalty[tiredness]
      Wounds: impairment
      Medical aid: {value: aid, when: aid > 0}
  medicine_value:
    stack: sum
    terms:
      CO: co
      Medicine: medicine
      Tiredness: tiredness_penalty[tiredness]
      Wounds: impairment

actions:
  end_battle:
    description: The fighting is over. Each new wound above a scratch has its shock roll.
    assumed: >-
      The worst wounds are rolled first. A wound that worsens is not rolled again, but its new
      penalty counts on the rolls that are left. Berserking ends with the battle.
    do:
      - call: pass_a_minute
      - berserk = 0
      - lose: withdrawn
      - for: grade in [critical, serious, medium, light]
        do:
          - for: n in 1..awaiting_shock[grade]
            do:
              - awaiting_shock[grade] -= 1
              - if: not dead
                then:
                  - call: resist_shock(grade)

  resist_shock:
    description: Failure makes the wound one level worse, with no new disability.
    assumed: A medic rolls once for each wound. Magic does not save someone who dies of shock.
    internal: true
    inputs: {grade: severity}
    do:
      - let difficulty = shock_difficulty[grade]
      - let aid = 0
      - if: has_medic
        then:
          - call: medic.give_aid(difficulty)
            as: given
          - aid = given
      - call: make_roll(shock_value(aid), difficulty)
        as: result
      - if: result < difficulty
        then:
          - wounds[grade] -= 1
          - wounds[shift(grade, 1)] += 1
          - if: grade == critical
            then:
              - gain: dead

  give_aid:
    description: The medic's roll, which gives the bonus on one shock roll.
    internal: true
    inputs: {difficulty: int}
    returns: int
    do:
      - call: make_roll(medicine_value, difficulty)
        as: result
      - if: result < difficulty
        then:
          - return: 0
      - return: medic_bonus + floor((result - difficulty) / margin_per_extra_bonus)
