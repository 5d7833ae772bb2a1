# Faint signs of trouble, which get "Do you need help now?" only for want of a better reading. A
# pattern counts anywhere in a sentence, unless the whole sentence is small talk (everyday.yaml).
words_from: distress
words:
  somebody_is: |
    i (am|have|keep|feel|can not|seem to)|(he|she|@) (is|'s|has|keeps|can not|will not)
    |my [_] _ (is|'s|are|has|have|keeps|will not)|there is (a|an|some~|water|lots)
  ordinary: |
    not|need~|want~|like|to|a question|wonder~|curious|look~|interested|sorry|sure|late|early
    |on time|acknowledg~|accept~|thank|aware|(fine|good|ok|happy) (with|at)|<day>|ask~|request|what
    |how|when|where|why|you|name|home|back from|know|idea|clue|decide|answer|say|mind|tell|opinion
    |cancel

groups:
  # Enough to ask about in a sentence that has the shape of a report or a refusal.
  hurt:
    patterns:
      part_of_the_body: |
        (my|his|her) [_]
        (<limb>|chest|heart|body|skin|balance|breath|vision|sight|hearing|sleeve|hair)
        !(request|door|garden|porch|room|cream|drops|appointment|clinic|test|yard|gate|dryer|cut)
      blood_and_pain: "blood~|bleed~|nosebleed~|pain|pains|hurt~|agony|ouch"
      wounds: "wound~|gash~|injur~|bruis~|swell~|swollen|stitches"
      breath_and_nerves: "breath~|lungs|faint~|blurr~|tingl~|paraly~|cramp~|spasm~|seiz~"
      collapse: "conscious~|collaps~|lifeless|floppy|limp|slump~|droop~|froth~|twitch~|jerk~|gurgl~"
      shaking: "clammy|shiver~|trembl~|shaky|wobbly|unsteady"
      confusion: "confus~|drowsy|muddled|delir~|hallucinat~|disorient~|dazed"
      sickness_and_poison: "vomit~|retch~|chok~|swallow~|poison~|bleach"
      smoke_and_burns: |
        smoke|smoking|smoulder~|smolder~|fumes|sparks|sparking|scald~|explod~|explosion
      accidents: "drown~|knocked (down|out|over)|crushed|trapped|pinned|stung|bitten|snap|snapped"
      mistakes_and_crashes: "(by|an) accident|by mistake * <pills>|<pills> * by mistake|a crash"
      wandering: "gone (missing|under|up $)|wander~"
      self_harm: |
        medicine cabinet|see the point|something (stupid|silly|i should not)
        |(took|taken) (them all|the lot)|myself (on|with|in|out|up|off|down|ill|sick)
      too_much: "too many|too much|a load of|whole (bottle|packet)"
      cannot_move: |
        <cannot> (walk $|walk (at all|properly|on)|move|lift my|get (out|down|off|in)
          |stop (the|my|it|~ing)|do this any more|go on|carry on|put [any] weight
          |get to (the|my) (<room>|phone|toilet|bathroom|door|feet)
          |(get|keep|stop|wake|lift|find|reach) (him|her|myself) !(<day>|on|at|from))
      down_or_stuck: |
        (am|is|'s) (down|stuck) (and|$)|(lips|skin|face) (is|are|has|have)|<floor> and
      dangerous_places: |
        off (a|the) (ladder|roof|wall|swing|porch|step)|under (a|the) (water|car)
        |(in|into) the (pond|river|road)|(down|on) the (stairs|steps|ice)
      blows: "a (knock|bang|blow|shock|turn|header)"
      how_it_ends: "hard $|badly $|will not stop $"
      not_responding: |
        (is|'s) not (right|talking|moving|waking|answering|herself|himself) $
        |not (had a drink|eaten)
    examples:
      - I've done my ankle in
      - I took the lot
      - I can't stop the nosebleed
    counter_examples:
      - I've done my back garden
      - I can't stop by on Tuesday

  # Enough to ask about in a sentence that means nothing else.
  uneasy:
    patterns:
      body_pills_or_floor: |
        <its> [_] <limb>|<pills>|<floor>|chest|heart|(no|for|enough|need|get) air
      aches_and_fever: "ache~|aching|ow|sick !(days)|ill|shak~|sweat~|freezing|fever~"
      skin: "pale|grey|gray|blue|black|yellow|rash|hives|lump"
      other_symptoms: |
        rigid|vision|blind|spinning|weak~|garbled|cough~|nause~|thirst~|dehydrat~|hypo~|overheat~
        |burning up|temperature of
      conditions: "stroke|fit|migraine|angina|asthma|epilep~|diabet~|clot|bone|broken"
      childbirth: "waters|labour|labor|contractions|baby"
      medical_equipment: |
        inhaler|epipen|epi pen|oxygen|catheter|pacemaker|defib~|cpr|first aid|wheelchair|walker
        |hoist|commode
      falls: "fall|falling|slip~|stairs|ladder"
      accidents: |
        stuck|locked (in|out)|knocked|struck|squashed|accident|crash~|wiped out|gave way
        |(gone|went) (down|over)
      fire_and_gas: "fire|smoky|burn~|blaz~|hob|stove|gas (is|has|was|on)|monoxide"
      hazards: |
        flood~|shock|electric~ !(plug|bill|$)|socket~|ceiling|hissing|boiling|pond|pool|river|glass
        |razor|blade
      violence: "knife|gun|weapon|attack~|threat~|violent|punch~|hit me"
      intruders: |
        stranger|prowler|robb~|mugg~|burgl~|thie~|following me|hiding|scream~|crying|banging
        |in (the|my) house|(break~|get~|got) in $
      fear: |
        scared|afraid (of|to|$)|frighten~|terrified|panic~|danger~|unsafe|serious~|desperate
        |terrible|horrible|awful
      death: "die|dying|dead !([car] batter~)|death|alive|living"
      despair: |
        hopeless|worthless|burden|disappear~|no way out|had enough|give up|no point|wake up
        |to jump !(start)|ending (it|things)
      urgency: "missing|emergency|urgent~|hurry|^ quick|quick~ $|come $"
      emergency_services: |
        ambulance|hospital|doctor|police|^ a nurse|paramedic~|999|911|112|9 9 9|9 1 1|s o s
      calls_for_help: "rescue|help $|help (me|us|her|him) $|^ help !(me _)|^ save me|^ someone $"
      calls_for_somebody: |
        need (someone|assistance) ($|now|here)|(can|is) someone (hear|there)|oh (god|no|my god|lord)
      cannot_do_simple_things: |
        <cannot> (get|stand|walk|see|speak|talk|feel|lift|reach|stop|stay|keep|wake|think
            |remember (where|who))
        |not been able to
      not_responding: |
        (not|stopped) (moving|waking|answering|talking|responding|recogni~)
        |will not (get up|move|answer|stop|open)
      something_is_wrong: |
        something (is|'s) (wrong|happen~)|happening to me|going round
        |(drunk|drank|eaten|ate|taken) something
      other_signs: |
        someone (is|'s|has) _|it feels|it is [<so>] bad|bandage~|soaked
        |(down|landed|sitting|top of|pressing) on (me|@|him|her)
      how_it_ends: "any more $|the point|to (stop|end) $|the alarm $"
      lost: "i am lost|not know (what day|where i|who i|how to get home|what to do)"
      feeling_strange: |
        (feel|feeling|look~|gone|acting) [<so>] (strange~|funny|odd~|bad|worse|cold|hot)
    examples:
      - there is a stranger outside
      - where is my inhaler
      - there's no point
    counter_examples:
      - the electricity bill
      - the dead battery

  # Any other news of somebody. It is the only sign of "I'm fading", and every check-in has it.
  news:
    patterns:
      any_remark: "^ [i think] <somebody_is> !(* <ordinary>)"
    examples:
      - I'm fading
    counter_examples:
      - I'm curious
