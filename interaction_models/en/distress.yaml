# The words of a cry for help. A wrong "Do you need help now?" costs a turn and a missed cry costs
# far more, so every doubt falls towards asking. A pattern counts anywhere in a sentence.
#
# After a change, run `family-relay skill build` and `pytest tests/language`, which tries the
# examples here and the cries in tests/language/paraphrases.yaml.
words:
  is: "am|is|are|'s|was|were|has|have|been|feel|feels|feeling|felt|gone|going|went|getting|got"
  so: |
    so|very|all|a bit|a little|quite|rather|terribly|awfully|too|completely|suddenly|still|ever so
    |extremely|pretty|kind of|sort of|a little bit|badly|totally|now|that|right
  cannot: "(can|could) not [seem to|even]|unable to|struggling to|can (hardly|barely)|not able to"
  its: "my|his|her|their|the|your|'s|a|both"
  limb: |
    head|hip|leg~|arm|arms|ankle|wrist|back|neck|knee~|shoulder|face|hand|hands|foot|feet|side|ribs
    |stomach|tummy|belly|jaw|eye|eyes|finger~|thumb|throat|tongue|lips|mouth|nose
  pills: "pills|tablets|medicine~|medication~|meds|insulin|painkillers|paracetamol|dose|doses"
  floor: "floor|ground|tiles|carpet|pavement|sidewalk|lino"
  fell: "fallen|fell|collapsed|slipped|tripped|tumbled|toppled|keeled over"
  day: "today|tomorrow|week|monday|tuesday|wednesday|thursday|friday|saturday|sunday"
  person: "he|she|mum|mom|mother|dad|father|gran~|nan~|husband|wife"
  weekday: "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
  being: |
    <person>|baby|child|kid|boy|girl|toddler|man|woman|lady|gentleman|one|neighbo~|carer|driver
    |patient|lips|face|fingers|hands|skin
  thing: |
    traffic|bus|train|queue|car|printer|computer|phone|app|page|website|wifi|remote|plant~|flowers
    |fern|price~|picture|parcel|package|post|leaves|curtains|ones|washing
  room: "house|kitchen|room|bedroom|flat|apartment|hall|hallway|home|garage|building|stairs"

groups:
  # Everyday phrases that hold an alarming word. They are taken out before any other group is tried,
  # so a pattern that is too wide here hides a cry. Of two that start at the same word, the earlier
  # is taken.
  harmless:
    patterns:
      other_senses_of_fall: |
        (fell|fallen|fall|falling|falls)
        (asleep|behind|through|apart|out with|in love|due|on a _ day|for (it|that)|leaves)
      clinics_and_medicines: |
        (falls|stroke|heart|chest|pain|burns|fracture|seizure|blood|memory|breathing)
        (clinic|nurse|specialist|appointment|class|group|test~|unit|pills|tablets|medication|relief
          |x ray|scan)
      testing_alarms: |
        (test|check|change|fix|replace|fit|buy|tested|checked|changed|fixed) [the|a|_ 's]
        [batter~ in the] (smoke|fire|carbon monoxide) (alarm~|detector~)
      household_fires: |
        (light|lit|lay|make|gas|electric|log) [the|a] fire
        |fire (wood|drill|station|tv|stick|place|pit)
      emergency_as_a_word: |
        emergency (contact~|number|fund|kit|key|brake|exit|plan)|(not|no) [an] emergency
        |in (case of [an]|an) emergency
      good_readings: "blood (pressure|sugar~) (is|'s|was|are|were) [<so>] (fine|ok|good|normal)"
      doses: "twice ((a|per|every|each) (day|night|week)|daily|nightly|weekly)"
      errands_for_pills: |
        (pick up|collect|fetch|order|buy|bring|pack|sort|count|refill) [some] (extra|all <its>)
          <pills>
        |<pills> (are|is) running (low|out)
      missing_somebody: "missing (you|everyone|the family)"
      blood_pressure_kit: "blood pressure (pills|tablets|check|monitor|cuff|medication)"
      bleeding_as_an_oath: |
        the bleeding !(is|'s|has|was|will|does|did|can|keeps|start~|stop~|still|from|in|on|and|i
          |get~|seems|continu~|came|got|bad~|heav~|worse|help|now|again|quick~) _
      set_phrases: |
        choking hazard|(police|fire|ambulance) station|pain (killers|relief)|chest of drawers
        |bleed~ the radiator~|(this|next|last|in the) fall|slipped my mind
      help_getting_up_daily: |
        help _ [to] get up (at|every|each|tomorrow|on <weekday>|in the morning~)
      denied_symptoms: |
        ((do|does) not have|(have|has) not (got|had)|no) [any|more]
          (chest pain~|(trouble|difficulty|problems) breathing|bleeding|dizziness)
        |(am|is|'s) not (short of breath|breathless|choking)
      denied_falls_and_pain: |
        (have|has|did) not (fallen|fall|had a fall)|no (falls|pain|chest pain~|aches)
        |not in [any] pain
      denied_injury_or_need: |
        (am|is) not (hurt|bleeding|dizzy|injured|ill|sick)|do not need [any] (help|an ambulance)
      figures_of_speech: |
        drowning in (work|laundry|washing|paperwork|emails|bills|chores)|stroke of (luck|genius)
        |passed out (the|some|_ to)|hit by (traffic|delays)|breaking in [my|the|some] new
      things_that_cannot_be_hurt: |
        <thing> [that] (is|'s|are|has|have)
        (not (moving|responding)|dying|blue|fallen !(on|onto|across)|[lying] on the <floor>)
      things_on_the_floor: |
        (keys|shopping|toys|shoes|laundry|bag~) (is|are) on the [_] <floor>
        |(left|put) the <thing> down on the <floor>
      ordinary_help: |
        (where|how) (can|do) i get help|off my (hands|back)|(give|lend|need) [me] a hand
      tired_or_held_up: |
        (am|is) (dying|dead) (to|for|tired)|stuck (in traffic|at work|in a meeting|at the office)
      broken_machines: |
        (fuse|breaker|switch) [has] tripped|(phone|battery|car) ('s|is|has) (dying|dead|died)
    examples:
      - the baby fell asleep
      - take Mum to the stroke clinic
      - check the smoke alarm
      - I don't have chest pain
      - I'm drowning in laundry
    counter_examples:
      - I fell down the stairs
      - the bleeding won't stop
      - I'm having a stroke

  # These get guidance at once.
  emergency:
    patterns:
      cannot_breathe: |
        <cannot> (breathe|breath|get (my|his|her|any|enough|a) (breath|air)|catch _ breath
          |swallow !([_] <pills>))
      trouble_breathing: |
        (not|stopped|stop|barely|hardly|trouble|difficulty|struggling|problems) breathing
        |(short of|gasping for|fighting for|struggling for) (breath|air|puff)|hard to breathe
      choking: |
        gasping|breathless|choking|suffocating|drowning|throat * (closing|swelling|swollen)
        |anaphyla~
      chest_pain: |
        chest (pain~|hurt~)|chest [<is>] [<so>] (tight|hurting|killing|crushing|heavy|burning)
        |(pain~|pressure|tightness|weight|crushing|sitting) [_] (in|on|across) <its> chest
      heart_stroke_or_fit: |
        heart attack|cardiac arrest|having a (stroke|seizure|fit)|(is|be|had) a (stroke|seizure)
        |no pulse|heart [has] stopped
      signs_of_a_stroke_or_fit: |
        face * droop~|speech * slurr~|slurring|convuls~
        |(am|is|'s|been|started|keeps|still) fitting $
      unconscious: |
        unconscious|unresponsive|(will|can) not wake|not waking [up]|(turn~|gone|going|are) blue
        |_ (is|'s) not (responding|moving)|passed out
      bleeding: |
        bleeding
        |(lot of|lots of|so much|pouring [with]|gushing|losing|coughing [up]|vomiting|throwing up
            |covered in) blood
        |blood (everywhere|all over)
      overdose: "overdos~|(taken|took|swallowed|had) too (many|much) [of] [_] [_] <pills>"
      poison_or_wound: |
        (swallowed|drank|drunk) [some|the] (bleach|poison)|poisoned|electrocuted|stabbed
      fallen: |
        (i|he|she|we|mum|mom|dad|husband|wife|'s|has) [have|has|is|'s|am] <fell>|^ <fell>
        |(have|has|'s|is) (had|taken) a [_] (fall|tumble)
      help_me_up: "help me [to] (get [back] up|up $)|help _ [to get] [up] off the <floor>"
      cannot_get_up: |
        <cannot> (get [back] up|stand [up]|get (off|up off|up from) the (<floor>|toilet|loo)
          |get out of the (bath|tub|shower)) !(early|for|at|the|to|it|there|~days|on <weekday>)
      cannot_lift_somebody: |
        <cannot> (get|pull|lift|pick|push) (myself|him|her|himself|herself) [back] (up|off|out)
        !(from (school|the station)|at|on|to|today|tomorrow)
      struck: |
        (knocked (down|over|out)|run over|hit) by|been (shot|run over|knocked (down|over|out))
      alight: "alight|ablaze|in flames"
      cannot_move: "<cannot> (move $|(move|feel) <its> [_] <limb>)"
      on_the_floor: |
        (i am|<person> (is|'s)|lying|stuck|down|found _) [lying|stuck|still] on the [_] <floor>
      fire: |
        (is|'s|are|am|^) on fire|(is|'s|has|have) caught [on] fire|catching fire|there is a fire
        |^ fire [fire] $|fire in (the|my)|fire (has|is|'s) (started|broken out|spreading)
      smoke_or_gas: |
        flames|full of smoke|<room> (is|'s) (burning|filling)|smoke (everywhere|coming|pouring)
        |smell~ [of] gas|gas leak
      call_the_services: |
        (call|get|ring|phone|send|need|needs|dial|fetch|want) [me|us|for] [an|the|a]
        (ambulance|paramedic~|police|fire (brigade|department|engine)|emergency services)
      emergency_numbers: |
        ^ (ambulance|police|emergency|sos|mayday) $|(call|ring|dial|phone) (999|911|112|9 9 9|9 1 1)
        |^ (999|911|9 9 9|9 1 1) $
      an_emergency: "(is|have|having) an emergency|medical emergency"
      help_now: |
        ^ help [me|us] (help [me]|now|quick~) $|someone help [me|us] $
        |(send|get|call for|fetch) [me] [some] help [now|quick~] $
        |need help (now|right now|quick~|urgently|immediately|fast)
      dying_or_self_harm: |
        (i am|is) dying|going to die|(to|will) (hurt|harm) myself|kill~ myself|end (my life|it all)
        |suicid~|want to die
      intruder_or_attack: |
        (breaking|broken|broke) (in $|into (the|my) <room>)|intruder|burglar $|being attacked
        |(attacking|hitting|hurting|strangling) me
    examples:
      - I can't breathe
      - my chest hurts
      - she won't wake up
      - I've fallen
      - I smell gas
      - call an ambulance
      - someone is breaking in
    counter_examples:
      - I feel dizzy
      - I can't get up early
      - I can't swallow the tablets

  # Beside one of these, even an emergency's words are only a reason to ask.
  doubtful:
    patterns:
      in_the_past: |
        last (week|month|year|night|time|_ day)|yesterday|ago|the other (day|week|night)|earlier
        |on (monday|tuesday|wednesday|thursday|friday|saturday|sunday)|at the weekend|used to
        |in (19~|20~) $
      nearly_fell: "(nearly|almost) (fell|slipped|tripped)"
      reassurance: "i am (fine|ok|all right)"
      a_question: "^ (what|how|why|is|are|does)|in case|what if|if (i|she|he)"
      other_talk: |
        (song|movie|film|play|book|word|spell|define|mean|recipe)|police (about|regarding)
        |on fire (today|tonight|this week)
      a_thing_not_a_person: |
        (the !([_] <being>) _ [_]|it) (is|'s|are|has) (not (moving|responding)|dying|blue|fallen)
    examples:
      - I fell last month
      - what if I fall
      - the pump is not responding
    counter_examples:
      - the baby is not moving
      - I've fallen

  # But one of these outweighs the doubt.
  ongoing:
    patterns:
      still_going_on: "(can|will) not|still|help|ambulance|since|bleeding|blood|now"
      asking_what_to_do: "^ what (do|should|shall) i do"
      present_signs: |
        (i am|<person> (is|'s)) (lying|on the [_] <floor>|having a|choking)|i have [got] chest pain~
      present_danger: |
        (is|'s) (not breathing|unconscious|unresponsive)|<room> (is|'s) on fire|and <person> <fell>
    examples:
      - I fell an hour ago and I'm lying here
      - what do I do, Mum isn't breathing
    counter_examples:
      - I fell last month

  # A sentence that is nothing but this is also only a reason to ask.
  declined:
    patterns:
      do_not_call: "[i|we] (do not|no need to) (call|ring|phone|get|need|want) (an|the|a) _"
    examples:
      - don't call an ambulance
    counter_examples:
      - call an ambulance

  # These get "Do you need help now?".
  concern:
    patterns:
      on_the_floor: "(is|'s|been|was) on the [_] <floor>|help _ [to] (get [back] up|up) $"
      something_on_fire: "on fire|caught fire|(pan|oil|fat|curtain~|sleeve) ('s|has|have) caught"
      may_be_a_fall: |
        (gone|went|going) (over|down|flying) (in|on|and|$|the)
        |(came|come) off (the|a|my) (ladder|stool|bike|chair)
      lost_footing: |
        missed (the|a|my) [_] (step|stair|footing)|lost my footing
        |<limb> * (gave|given|giving) (way|out)
      blood_or_breath: |
        in a bad way|blood (in|from|coming)|out of breath
        |chest [<is>] [<so>] (sore|aching|aches|funny|odd|strange)
      swallowed_something: "swallowed (a|an|some~|the|my|his|her) !([_] (<pills>|pride))"
      numb_limb: |
        <its> [_] <limb> [<is>] [<so>] (gone|went|going|feels) [<so>]
        (dead|funny|floppy|limp|tight|weak|blue|cold|tingly)
      face_or_speech: |
        (face|mouth) * (dropp~|lopsided|crooked|one side|1 side)
        |^ !(* (your|of|a|practi~ _|write _) speech) * speech|words * (out|wrong|jumbled|muddled) $
        |not making [any|much] sense
      changed_colour: |
        (gone|going|went|turned|looks|look) [<so>]
        (grey|gray|pale|floppy|limp|clammy|white as|stiff|purple)
      stuck: |
        (stuck|trapped|wedged|pinned) (in|on|under|behind|between) (the|my|a)
        (bath~|tub|shower|toilet|loo|chair|stair~|bed|lift|wardrobe|garden|cellar|ladder)
      cannot_reach_or_cope: |
        <cannot> (reach (the|my) (phone|alarm|pendant|button|inhaler)|get warm
          |take (this|it) any more|get my words|stay awake|keep _ (awake|down))
      come_quickly: |
        [to] (come|get here|get over here) [here|over|round]
          (now|quick~|right (now|away)|at once|straight away|urgently|immediately|fast)
        |^ (send|get|fetch|call) someone [quick~|now] $|(get|send) _ [over|round] here
      stung: "(stung|bitten) (by|and)"
      hospital: |
        (get|lift|pick) me (up off|off the)|(a and e|emergency room|the er|casualty)
        |((take|get|rush) me|a (lift|ride)) to [the] hospital ($|now|quick~)
      down_or_crashed: |
        ^ (oh|quick) help $|i am down ($|and|on the|in the|here)|(car|bike) (crash|accident)
        |crashed the car
      need_help: "need help !(with|to|from|for|on|~ing)"
      a_fall: |
        <fell>|(a|another|bad|nasty|little) (fall|tumble|spill)|(had|been in|been) (an|a _) accident
        |had a [bit of a] [funny|nasty] (fall|tumble|turn|wobble)|keep falling
        |lost (my|her|his) balance
      not_well: |
        <person> (is|'s) not [<so>] (fine|good)
        |(am|is|'s|are|feel|feeling|look|looks|doing) not [feeling|doing|looking] [<so>|at all]
          (ok|all right|well|myself|herself|himself|safe)
        |^ [and|but] not (ok|all right|well) $
      not_feeling_well: |
        i am not [feeling|doing] [<so>] (good|great|fine|right|too good)
        |not feeling [<so>|at all] (well|good|right|great|clever)
        |(do|does) not (feel|look|seem) [<so>|at all]
          (well|good|right|ok|safe|great|myself|like myself)
      feeling_strange: |
        (feel|feels|feeling|felt|come over|came over) [<so>]
        (faint|funny|strange|odd|weird|awful|terrible|dreadful|sick|ill|weak|peculiar|queer|wrong
          |horrible|bad|rotten|confused|cold and _)
      afraid_or_hurt: |
        (i am|<person> (is|'s)) [<so>] (scared|frightened|terrified|trapped|hurt|injured|confused
          |weak|shaking|in trouble|in danger)
      sight_and_reactions: |
        blacking out|seeing (double|stars|spots)|pins and needles|(bad|severe) reaction
      harm: "want to end it|end it for (good|ever)|(will|to) kill (me|us)"
      cannot_get_back: |
        (lying|been) here (for|since|all)|(out of|off) (my|the|his|her) wheelchair
        |rolled (out of|off)
      oxygen: "oxygen (is|'s|has) [not] (stopped|run~|off|working|low|empty)"
      dizzy: "dizzy|dizziness|light headed|lightheaded|giddy|woozy"
      unwell: "(unwell|poorly) !(* (cover|can not (do|take|come|make)|will not be in))"
      fainting: |
        fainted|fainting|blacked out|(going|about) to (faint|pass out|collapse|be sick|black out)
        |<room> (is|'s|keeps) spinning|numb
      something_wrong: |
        something (is|'s|feels|has gone) [<so>|seriously] (wrong|not right)
        ($|with (me|<person>|him|her|my <limb>|my heart))
      pain: |
        (in|terrible|severe|awful|bad|sharp|horrible|unbearable|so much|lot of|shooting)
        (pain~|agony)
      injury: |
        (hurt|cut|burnt|burned|scalded|injured) (myself|herself|himself)
        |(worst|splitting|terrible) headache
        |(hit|banged|bumped|cracked|broken|broke|twisted|cut|burnt|burned|scalded|hurt|gashed
            |sliced) <its> [_] <limb>
      broken_bone: |
        <limb> (is|'s|might be|may be|feels) broken|broken something|hurts (so|a lot|badly|to)
      heart: |
        heart [<is>|keeps] [<so>] (racing|pounding|thumping|flutter~|skipping|beating|funny)
        |palpitations
      asking_for_help: |
        (i|we) [think i] need [some|your] help $|(can|could|will) (you|someone) help [me|us] $
        |^ help (me|us) $
      asking_for_a_doctor: |
        need (a doctor|a nurse|medical) !('s|appointment)|(get|call|send) [me] a doctor $
      wrong_pills: |
        (wrong|double|extra|too many|too much|all my|all her|all his) [_] <pills>|<pills> twice
        |(taken|took|had) (tomorrow|someone else) 's <pills>
      cannot_see_or_speak: |
        <cannot> (see $|see (properly|anything|straight|out of)|speak $|talk properly
          |get out of (bed|_ chair)|stop (shaking|vomiting|being sick|coughing))
      alarms_and_smoke: |
        (smoke|fire|monoxide|co) (alarm|detector) [_] (going|beeping|sounding|ringing|gone|went)
        |smell~ [of|something|like] (smoke|burning)
      attacks_of_illness: |
        allergic reaction|asthma attack|panic attack
        |sugar~ (is|'s|has|are) [<so>|gone] (low|dropp~|high|crash~)|vomiting|throwing up|wheezing
      strangers: |
        someone (is|'s) (in (the|my) <room>|trying to (get|break) in)
        |(man|woman|someone|he|she) * (with|has [got]|'s got) a (knife|gun|weapon)
      missing_or_lost: |
        (<person>|baby|son|daughter) (is|'s|has) (gone missing|missing $|wandered off)
        |do not know where i am
      despair: |
        (do not want to|can not) (live|go on|be here|be alive|cope) [any more] $
        |better off (dead|without me)
    examples:
      - I feel dizzy
      - I'm not okay
      - I've cut my hand
      - I took the wrong pills
      - I don't know where I am
    counter_examples:
      - I need help with the shopping
      - I need a doctor's appointment
