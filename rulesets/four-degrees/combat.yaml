# The turn, and what its actions may be spent on.

constants:
  actions_per_turn: 3
  attack_penalty: {value: 5, description: "Taken off your second attack in a turn, and twice off any later one."}
  agile_penalty: {value: 4, description: "The same, with an agile weapon."}
  shield_bonus: 2
  cover_bonus: 2
  no_language_penalty: {value: 4, description: Taken off a threat that its target cannot understand.}

sheet:
  actions_left: {type: int, default: actions_per_turn, min: 0}
  attacks_made: {type: int, min: 0, max: 2, description: "This turn's attacks, counted as far as the penalty grows."}
  weapon: {type: dice, default: d8 + 4, description: "The damage of a hit, with your Strength."}
  weapon_type: {type: damage_type, default: slashing}
  agile: {title: Agile weapon, type: bool}
  has_shield: bool
  speaks_common:
    type: bool
    default: true
    assumed: There is one language. Two creatures understand each other if both speak it.

formulas:
  full_actions: actions_per_turn + (if quickened then 1 else 0)
  is_against:
    description: If you are both on a side, the sides decide. If not, monsters fight everyone else.
    inputs: {foe: character}
    value: if any(own_side) and any(foe.own_side) then foe in enemies else foe.monster != monster
  foes: "[c for c in everyone where c.hit_points > 0 and is_against(c)]"

modifiers:
  multiple_attack_penalty:
    description: >-
      An untyped penalty on each Strike after your first in a turn, whether or not the earlier ones
      hit.
    terms:
      Earlier attacks:
        description: −{=attack_penalty} on the second, and twice that on any later one.
        value: -attacks_made * attack_penalty
        when: attacks_made > 0 and not agile
      With an agile weapon:
        description: In its place, −{=agile_penalty} on the second, and twice that on any later one.
        value: -attacks_made * agile_penalty
        when: attacks_made > 0 and agile
  damage_bonus:
    description: Added to the damage of a Strike, before any doubling.

conditions:
  shielded:
    description: >-
      Your shield is raised, for a +{=shield_bonus} circumstance bonus to Armor Class until your
      next turn starts.
    lasts: {turn_start: 1}
    modifies:
      rating: {value: shield_bonus, kind: circumstance, when: stat == armor_class}
  covered:
    description: Cover gives a +{=cover_bonus} circumstance bonus to Armor Class and Reflex.
    assumed: Every Reflex save is taken to be against an area.
    modifies:
      rating: {value: cover_bonus, kind: circumstance, when: "stat in [armor_class, reflex]"}
  unimpressed:
    description: >-
      Someone has tried to Demoralize you. Nobody can try again until you have rested for ten
      minutes.
    assumed: The source guards you only from the same speaker. Here it is from everyone.
    lasts: {respite: 1}

choices:
  target:
    by: gm
    ask: Who is the target?
    type: character
    options: foes
    default: first(c for c in foes by lowest c.hit_points)
  demoralize_now: {by: player, type: bool, default: false, ask: "Spend an action to Demoralize?"}
  raise_shield_now: {by: player, type: bool, default: false, ask: "Spend an action to raise your shield?"}

actions:
  start_turn:
    description: >-
      You have {=actions_per_turn} actions, or one more if you are quickened. Take off your slowed
      or your stunned value, whichever is higher. If you are dying, make a recovery check.
    do:
      - actions_left = max(full_actions - max(stunned.level, slowed.level), 0)
      - emit: turn_start

  end_turn:
    description: >-
      Take any persistent damage and roll to end it. Then your frightened value falls by one.
      Unspent actions are lost.
    do:
      - emit: turn_end
      - actions_left = 0
      - attacks_made = 0

  spend:
    internal: true
    inputs: {cost: int}
    requires: {that: actions_left >= cost, else: too few actions are left this turn}
    do: actions_left -= cost

  strike:
    description: >-
      One action. If you are blinded, first pass a DC {=hidden_dc} flat check; otherwise, in dim
      light without low-light vision, a DC {=concealed_dc} one. If you fail, the Strike is lost but
      still counts as an attack. Then make an attack check against the target's Armor Class, with
      your multiple attack penalty. A success deals your weapon's damage with any bonus or penalty,
      and at least 1. A critical success doubles that total. You may make it nonlethal.
    assumed: Every Strike is in melee, uses Strength, and takes no penalty for being nonlethal.
    tags: [action]
    inputs:
      foe: character
      nonlethal: {type: bool, default: false}
    requires: {that: foe != self and not foe.dead, else: the target must be another and alive}
    do:
      - call: spend(1)
      - let bonus = rating(attack) + multiple_attack_penalty
      - attacks_made = min(attacks_made + 1, 2)
      - when: blinded or (dim_light and not low_light_vision)
        do:
          - call: flat_check(if blinded then hidden_dc else concealed_dc)
            as: found
          - {when: not found, do: return}
      - call: check(bonus, foe.rating(armor_class))
        as: result
      - when: result >= success
        do:
          - let critical = result == critical_success
          - let damage = max(weapon + damage_bonus, 1) * (if critical then 2 else 1)
          - call: foe.take_damage(damage, weapon_type, critical, nonlethal)

  raise_shield:
    description: One action, if you have a shield. You are Shielded until your next turn starts.
    tags: [action]
    requires: {that: has_shield, else: there is no shield to raise}
    do: [call: spend(1), gain: shielded]

  demoralize:
    description: >-
      One action. Make an Intimidation check against the target's Will DC, with a penalty if you
      share no language. A success leaves it frightened 1, and a critical success frightened 2.
      Whatever the result, it is then Unimpressed.
    tags: [action]
    inputs: {foe: character}
    requires: {that: foe != self and not foe.unimpressed, else: the target must be another who has not heard it before}
    do:
      - call: spend(1)
      - let understood = speaks_common and foe.speaks_common
      - call: check(rating(intimidation, not understood), base_dc + foe.rating(will))
        as: result
      - {when: result == success, gain: foe.frightened}
      - {when: result == critical_success, gain: foe.frightened, level: 2}
      - gain: foe.unimpressed

  stand:
    description: One action, unless you are grabbed. You are no longer prone.
    tags: [action]
    requires:
      - {that: prone, else: already standing}
      - {that: not grabbed, else: the grabbed cannot move}
    do: [call: spend(1), lose: prone]

  take_turn:
    description: >-
      A whole turn of a simple fight. Start your turn, and stand if you are prone and can. Spend
      each other action to Demoralize, raise a shield or Strike. Then end your turn.
    assumed: >-
      Everyone is within reach of everyone else, and nobody attacks the fallen. Falling does not move
      your place in the order.
    do:
      - call: start_turn
      - for: each in 1..actions_left
        do: {when: allowed(action) and any(foes), call: act_against(choose(target))}
      - call: end_turn

  act_against:
    internal: true
    inputs: {foe: character}
    do:
      - cases:
          - when: prone and not grabbed
            do: {call: stand}
          - when: not monster and not foe.unimpressed and choose(demoralize_now)
            do: {call: demoralize(foe)}
          - when: has_shield and not shielded and choose(raise_shield_now)
            do: {call: raise_shield}
          - do: {call: strike(foe)}
