# Attacks, and what else a turn may be spent on.

constants:
  critical_roll: {value: 20, min: 2, max: 20, description: The lowest natural roll that is a critical hit.}

sheet:
  armor_class: {title: Armor Class, type: int, default: 16, description: The total that an attack needs to hit you.}
  attack_bonus: {type: int, default: 5, description: Added to your attack rolls.}
  weapon: {type: dice, default: d8 + 3, description: "The damage of a hit, with your modifier."}
  weapon_type: {type: damage_type, default: slashing}
  knows_reckless_attack: bool

formulas:
  initiative:
    description: A Dexterity check at the start of a fight. The highest total acts first.
    assumed: A tie goes to whoever is first in the cast.
    value: roll_d20(check_edge) + abilities[dexterity]
  evading: dodging and speed > 0 and not incapacitated
  is_against:
    description: If you are both on a side, the sides decide. If not, monsters fight everyone else.
    inputs: {foe: character}
    value: if any(own_side) and any(foe.own_side) then foe in enemies else foe.monster != monster
  foes: "[c for c in everyone where c.hit_points > 0 and is_against(c)]"
  fallen_friends: "[c for c in everyone where c.hit_points == 0 and not c.dead and not is_against(c)]"
  fight_is_settled:
    description: Nobody who is up has a foe left, and every death save has been made.
    value: not any(c.dying or (c.hit_points > 0 and any(c.foes)) for c in everyone)

modifiers:
  attack_edge:
    title: Edge on attacks
    description: Any advantage and any disadvantage cancel, leaving a plain roll.
    inputs:
      foe: character
      close: bool
      with_reach: {type: bool, default: false}
    terms:
      Target is exposed:
        description: Advantage.
        value: 1
        kind: advantage
        when: foe.exposed
      Target is prone and close:
        description: Advantage, from within 5 feet.
        value: 1
        kind: advantage
        when: foe.prone and close
      Target is prone and far:
        description: Disadvantage, from further off.
        value: -1
        kind: disadvantage
        when: foe.prone and not close
      Target is invisible:
        description: Disadvantage.
        value: -1
        kind: disadvantage
        when: foe.invisible
      Target sees you and dodges:
        description: Disadvantage, unless it is blinded or you are invisible.
        value: -1
        kind: disadvantage
        when: foe.evading and not foe.blinded and not invisible

conditions:
  dodging:
    description: >-
      Until your next turn starts, attacks by those you can see have disadvantage, and your
      Dexterity saves have advantage. It ends early if you are incapacitated or your speed falls to
      0.
    lasts: {turn_start: 1}
    modifies:
      save_edge: {value: 1, kind: advantage, when: uses_dexterity and evading}
  dodge_spoiled:
    description: You can no longer move or act, so your dodge is over.
    while: dodging and not evading
    triggers:
      gained: {lose: dodging}
  reckless:
    description: Your melee attacks have advantage during this turn, and attacks on you have it until your next.
    assumed: Every melee attack is taken to use Strength.
    lasts: {turn_start: 1}
    implies: [exposed]
    modifies:
      attack_edge: {value: 1, kind: advantage, when: (close or with_reach) and not recklessness_spent}
    triggers:
      turn_end: {gain: recklessness_spent}
      lost: {lose: recklessness_spent}
  recklessness_spent:
    description: Your reckless turn is over, and only your foes still gain by it.

choices:
  target:
    by: gm
    ask: Who is attacked?
    type: character
    options: foes
    default: first(c for c in foes by lowest c.hit_points)
  go_reckless: {by: player, type: bool, default: false, ask: "Attack recklessly?"}
  drink_now:
    by: player
    ask: Drink a potion, and give up this turn's attack?
    type: bool
    default: hit_points <= hit_point_maximum / 2
  revive_friend:
    by: player
    ask: Give your fallen friend a potion, and give up this turn's attack?
    type: bool
    default: true

actions:
  attack:
    description: >-
      Roll a d20 and add your attack bonus. If you reach the target's Armor Class, roll your
      weapon's damage. A natural 1 always misses. A natural {=critical_roll} or more always hits,
      and is critical. So is any hit from within 5 feet on someone paralyzed or unconscious. For a
      critical hit, roll the damage dice twice and add the modifier once. If a melee attack fells
      its target, you may knock it out: it is then stable at 0 hit points, however great the damage.
    assumed: Every attack from within 5 feet is a melee attack.
    tags: [action]
    inputs:
      foe: character
      close: {type: bool, default: true, description: The target is within 5 feet.}
      to_subdue: {type: bool, default: false, description: "Knock the target out, if this blow fells it."}
      with_reach: {type: bool, default: false, description: A melee attack from further off than 5 feet.}
    requires:
      - {that: foe != self and not foe.dead, else: the target must be another and alive}
      - {that: not (charmed and foe == charmer), else: nobody attacks their charmer}
      - {that: close or with_reach or not to_subdue, else: only a melee attack can subdue}
    do:
      - {when: with_reach, do: close = false}
      - let natural = roll_d20(attack_edge(foe, close, with_reach))
      - let total = natural + attack_bonus
      - when: natural == 1 or (natural < critical_roll and total < foe.armor_class)
        do: [say: A miss., return]
      - let critical = natural >= critical_roll or (close and (foe.paralyzed or foe.unconscious))
      - let damage = weapon
      - {when: critical, do: damage += sum(faces(weapon))}
      - call: foe.take_damage(max(damage, 0), weapon_type, critical, to_subdue)

  attack_recklessly:
    description: If you know how, become Reckless and make a melee attack.
    tags: [action]
    inputs:
      foe: character
      with_reach: {type: bool, default: false, description: The target is further off than 5 feet.}
    requires: {that: knows_reckless_attack, else: this takes the Reckless Attack feature}
    do:
      - gain: reckless
      - lose: recklessness_spent
      - call: attack(foe, with_reach = with_reach)

  dodge:
    description: You are Dodging until your next turn starts.
    tags: [action]
    do: {gain: dodging}

  stand_up:
    description: Stop being prone, at the cost of half your movement. You cannot at a speed of 0.
    requires:
      - {that: prone, else: already standing}
      - {that: speed > 0, else: standing up takes some speed}
    do: {lose: prone}

  take_turn:
    description: >-
      A whole turn of a simple fight. Stand up if you can. Then revive a friend, drink a potion or attack.
    assumed: Everyone is within reach of everyone else, and nobody attacks the fallen.
    do:
      - emit: turn_start
      - {when: prone and speed > 0, call: stand_up}
      - when: allowed(action) and any(foes)
        do:
          - cases:
              - when: potions > 0 and any(fallen_friends) and choose(revive_friend)
                do: {call: give_potion(first(fallen_friends))}
              - when: potions > 0 and hit_points < hit_point_maximum and choose(drink_now)
                do: {call: give_potion(self)}
              - when: knows_reckless_attack and choose(go_reckless)
                do: {call: attack_recklessly(choose(target))}
              - do: {call: attack(choose(target))}
      - emit: turn_end

  take_turn_after_fight:
    title: Take a turn after the fight
    description: A whole turn once no foe is left. Give a dying friend a potion, or else first aid.
    do:
      - emit: turn_start
      - when: allowed(action) and any(c.dying for c in fallen_friends)
        do:
          - let patient = first(c for c in fallen_friends where c.dying)
          - if: potions > 0
            then: {call: give_potion(patient)}
            else: {call: first_aid(patient)}
      - emit: turn_end

  fight_or_tend:
    description: A whole turn, spent on the fight while you have a foe, and after that on the dying.
    do:
      - if: any(foes)
        then: {call: take_turn}
        else: {call: take_turn_after_fight}
