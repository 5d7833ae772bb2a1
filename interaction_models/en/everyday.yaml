# Small talk that is plainly no cry for help. A pattern has to fit the whole sentence, but for an
# <opener> before it and any <when> after it, so one more word brings the question back.
words:
  opener: "oh|oh no|well|so|ok"
  one: |
    i|we|he|she|they|@|the (kids|children)
    |my (sister|brother|son|daughter|husband|wife|friend|neighbo~)
  be: "(am|is|are|'s|was|were|will be) [still|already|now|only]"
  has: "(have|has|'s) [got|already]"
  a: "[a|an|the|my|his|her|our|some|any|no|more|@ 's|a (cup|bit|spot) of|too (many|much)]"
  when: |
    [for|on|at|until|this|next] (now|today|tomorrow|tonight|later|soon|again|already|morning
      |afternoon|evening|week|~day|# [#|pm|am|oclock]|the moment)
  food: |
    breakfast|lunch|dinner|supper|tea|coffee|cuppa|snack|sandwich~|soup|pasta|toast|cake|biscuit~
    |cookies|milk|bread|eggs|butter|cheese|fruit|pizza|food|groceries
  place: |
    work|school|college|church|home|football|practice|swimming|town|shop|shops|store|supermarket
    |office|library|park|gym|garage|station|hairdresser~|market|garden|kitchen|post office|chemist
    |pharmacy|bus|train|cafe|club|party|door|fridge|table|porch|car
  event: |
    meeting|appointment|homework|class|lesson|party|football|swimming|practice|visitors|nap|haircut
    |hair (done|cut)|flu (jab|shot)|check up|day off|question
  thing: |
    <food>|parcel|package|letter|post|mail|delivery|shopping|keys|glasses|remote|phone|purse|wallet
    |bag|book|list|coat|shoes|toys|laundry|washing|bins|bill|car|bike|cat|dog
  machine: |
    dishwasher|washing machine|dryer|fridge|freezer|kettle|toaster|printer|telly|tv|remote|doorbell
    |hoover|vacuum|mower|computer|tap|car|bike
  pills: "pills|tablets|medicine|medication|prescription"
  meal: "(with|after|before) [my] <food>|at (bedtime|lunchtime|night)|in the (morning|evening)"
  pastime: |
    cooking|baking|reading|knitting|gardening|shopping|working|studying|cleaning|tidying [up]
    |ironing|driving|walking the dog|visiting|coming|leaving|watching [the] _|listening to [the] _
    |doing the (crossword|ironing|washing [up]|dishes|shopping)

groups:
  small_talk:
    patterns:
      at_a_place: |
        <one> <be> ([going|off|heading|on (my|his|her|our|the) way] (at|in|on|to) <a> <place>)
      going_out_or_home: |
        <one> <be>
        ([going|heading|back|nearly|almost] (home|there)|going (out|to bed|for a (walk|nap|rest)))
      resting_or_on_the_way: |
        <one> <be>
        ((going for|having) a [little] lie down|on (my|his|her|our|their|the) way [home|back])
      pastimes: "<one> <be> (<pastime> [<a> <food>])"
      eating_or_ready: |
        <one> <be>
        ((having|making|eating|getting) <a> (<food>|<event>)|hungry|ready|asleep|@|back =(at|by))
      meals_and_events: |
        <one> [<has>] [had|made|bought|got|need|needs|want|wants|(run|ran) out of] <a>
        (<food>|<event>) [at the (pool|<place>)]
      appointments: "<one> <has> the (doctor|dentist) =(<when>)|someone is coming =(<when>)"
      washing: "the baby is asleep|<one> [<has>] (washed|brushed|done) (my|his|her) (hair|teeth)"
      names: "(my name is|call me|this is) @|my name is _"
      remarks: |
        i forgot|i do not need (it|that) any more|i can not talk [right] now
        |i can not [get [back] to] sleep
      usual_pills: |
        <one> (take|takes|<be> taking|[<has>] (had|took|taken)) (my|his|her) [morning|evening]
        <pills> (<meal>|=(<when>))
      lost_things: "<one> (can not (find|see)|[<has>] (lost|forgotten|forgot|found)) <a> <thing>"
      where_things_are: |
        there (is|are) <a> <thing> [(at|in|on) the <place>|for (@|me|you)]
        |<a> <thing> <be> ((at|in|on) the (<place>|[kitchen|hall] floor)|here|due|missing)
      broken_machines: "<a> <machine> (<be>|has) (broken [down]|not working|playing up)"
      tradespeople: "<a> (electrician|plumber|cleaner|electric~ bill) <be> (coming|here|due)"
      more_pills: "((order|buy|get|collect|<one> (need|needs)) more|<one> <has> run out of) <pills>"
      housework: |
        (book|mop|sweep|clean|hoover|vacuum|wash) the [kitchen|bathroom] (doctor|floor~|stairs)
      weather: |
        (the|that) (weather|traffic|film|movie) <be> (terrible|awful|horrible)
        |it is freezing outside
    examples:
      - I'm in the garden
      - I've had my breakfast
      - I can't find my glasses
      - the dishwasher is broken
    counter_examples:
      - I can't sleep for the pain
      - I took all my tablets with breakfast
