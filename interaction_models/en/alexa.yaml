# What Alexa is taught to listen for, beside the intents in actions/. Samples are in hassil's
# template syntax: (a|b), [optional], <rule>.
#
# Alexa passes on only {words}, so every sample of an intent has to mean the same as that intent's
# opening. {words} always comes last.
invocation_name: family relay

expansion_rules:
  please: "[please|can you|could you|would you|can you please|could you please]"
  i_want_to: "(<please>|i want to|i'd like to|i need to)"
  someone: "(someone|somebody|anyone|anybody)"
  what_is: "(what's|what is)"
  i_am: "(i'm|i am)"
  i_have: "(i've|i have)"
  she_s: "(he's|she's)"

# There is no AMAZON.FallbackIntent: it has no slot, so it would lose the words of a cry for help.
intents:
  # Alexa matches by likeness, and would take these for their opposites if they had no intent.
  NegativeIntent:
    opening: I'm not
    denies: true
    samples:
      - "<i_am> not {words}"
  DoNotIntent:
    opening: don't
    denies: true
    samples:
      - "[please] (don't|do not) {words}"
  # Cries for help often open with these words. Without an intent of its own, each would be taken
  # for a longer opening: "I need a doctor" for "I need cover", or "I'm hurt" for "I'm not hurt".
  # Each has one spelling, so that the speaker's own words are put back exactly.
  ImIntent:
    opening: I'm
    plain: true
    samples: ["i'm {words}"]
  IAmIntent:
    opening: I am
    plain: true
    samples: ["i am {words}"]
  IveIntent:
    opening: I've
    plain: true
    samples: ["i've {words}"]
  IHaveIntent:
    opening: I have
    plain: true
    samples: ["i have {words}"]
  INeedIntent:
    opening: I need
    plain: true
    samples: ["i need {words}"]
  IWantIntent:
    opening: I want
    plain: true
    samples: ["i want {words}"]
  IFeelIntent:
    opening: I feel
    plain: true
    takes_a_clause: true
    samples: ["i feel {words}"]
  IThinkIntent:
    opening: I think
    plain: true
    takes_a_clause: true
    samples: ["i think {words}"]
  GetIntent:
    opening: get
    plain: true
    samples: ["get {words}"]
  # Or "check on Mum" would be taken for a check-in, which is not read back.
  CheckIntent:
    opening: check
    plain: true
    takes_a_clause: true
    samples: ["<please> check {words}"]
  # Everything else that the skill understands starts with a name, a task or just about any word.
  FreeSpeechIntent:
    samples:
      - "{sentence}"

# Alexa fills a slot of these types with any words. The values only show it what is likely.
types:
  Sentence:
    samples:
      - "(i'm|Nora is|Tom's) (ten|twenty five|forty) minutes late"
      - "i (brought the package in|picked up the prescription|took the bins out|fed the cat)"
      - "the (pickup|shopping|school run) (takes thirty minutes|is done|is cancelled)"
      - "the (clinic|dentist)'s moved to (two|Friday|half past ten)"
      - "i get Mia at quarter past three every weekday"
      - "i'm taking (Mum|Mom|Dad) to the eye clinic on Thursday at ten forty"
      - "(can|could) (Sam|Grace) (get some milk|walk the dog tomorrow at nine)"
      - "(has|did) (Tom|Elena) (seen it|said yes|checked in)"
      - "how's (Mum|Mom|Dad) (doing|been this week)"
      - "(why can't Tom do it|who's doing the pickup|have i taken my tablets|what page)"
      - "(i'm up and i'm fine|i didn't sleep|feeling good today|i'm back home|i'm on it)"
      - "(i'm at my sister's till Tuesday|Eli is out this afternoon)"
      - "never mind i'll make it after all"
      - "[please|can you] (undo|reverse) (that|it|the last thing)"
      - "((it's|that's|all) (done|finished)|i need [some] cover|[don't] send it)"
      - "no (Eli|on Friday|at four)"
      # Trouble, so that Alexa expects its words, and passes them on.
      - "my (legs|knees|hip|back|ankle) (gave way|won't work|really hurts)"
      - "my (head|stomach|side|arm|jaw) (is killing me|feels funny|has gone dead)"
      - "(his|her|my) (face is drooping|speech is slurred|lips are blue|tongue is swollen)"
      - "(my husband|my wife|the baby|Grandma) (has gone floppy|looks grey|swallowed something|is hurt)"
      - "(Mum's|Mom's|Dad's) (collapsed|on the floor|not breathing|had a fall)"
      - "(the cut|my nose|the pain|the shaking) won't stop"
      - "there's (smoke|water|a stranger|a smell of burning) in the (hall|bedroom)"
      - "the (pan|toaster|heater) (caught fire|is smoking|gave me a shock)"
      - "(somebody|anyone) (come quickly|please hurry|fetch a nurse)"
      - "(everything's going dark|my sugar is low|my inhaler isn't working|there's no point living)"
      # Near misses of a cry or a check-in, whose words must not be lost to those intents.
      - "(i don't have|no) (chest pain|trouble breathing) today"
      - "(the tree|the fence|the picture) has fallen [over|down]"
      - "(don't call an ambulance|it's not an emergency|i didn't fall|the baby's fallen asleep)"
      - "[i'm|just] checking in"  # One sound from "I'm choking".
      - "(did i|has she|who has) (check|checked) in"
  Answer:
    samples:
      - "(Sam|Grace|Tom|Priya|Mum|Mom|anyone|the first one)"
      - "[tomorrow|on Thursday|every weekday] at (three|ten thirty|quarter past four)"
      - "(in the morning|in the evening|any time|until Tuesday)"
      - "(ten minutes|forty five minutes|half an hour|an hour and a half)"
      - "(bring the package in|the school pickup|i'm doing fine today)"
    locales:
      en-GB:
        - "(half three|half past three|Friday week|in a fortnight)"
      en-US:
        - "(a quarter after three|a quarter of four|Monday through Friday)"
