# What Alexa is taught to listen for, in hassil's template syntax: (a|b), [optional], <rule>.
# `family-relay skill build` expands this into skill_package/, and the simulator matches against it.
#
# Alexa passes on only {words}, so every sentence of an intent has to mean the same as that
# intent's opening in mcp_bridge/language/intents.py. {words} always comes last.
language: en
invocation_name: family relay

expansion_rules:
  please: "[please|can you|could you|would you|can you please|could you please]"
  i_want_to: "(<please>|i want to|i'd like to|i need to)"
  someone: "(someone|somebody|anyone|anybody)"
  what_is: "(what's|what is)"
  i_am: "(i'm|i am)"
  i_have: "(i've|i have)"

intents:
  AskIntent:
    - "<i_want_to> ask {words}"
  AskAnyoneIntent:
    - "(can|could|would) <someone> [please] {words}"
  CannotIntent:
    - "[sorry|i'm afraid] (i can't|i cannot|i won't be able to|i'm not able to|i'm unable to) {words}"
  FindCoverIntent:
    - "<please> (find|arrange|get) [me] [some] cover [for {words}]"
    - "i need [some] cover [for {words}]"
  DeclineIntent:
    - "<i_want_to> (decline|turn down|say no to) {words}"
    - "[i] decline"
  ReportDoneIntent:
    - "(i|<i_have>) [just] (finished|completed) {words}"
    - "<i_am> (done|finished) with {words}"
    - "(it's|that's|all) (done|finished)"
  NotDoneIntent:
    - "i [still] (haven't|have not) {words}"
  AcknowledgeIntent:
    - "<i_want_to> acknowledge [{words}]"
  DisputeIntent:
    - "<i_want_to> dispute [{words}]"
  WithdrawIntent:
    - "<i_want_to> (withdraw|take back) {words}"
    - "withdraw"
  ApproveIntent:
    - "(<i_want_to>|i|yes) approve [{words}]"
  AcceptIntent:
    - "(<i_want_to>|i|yes i) accept [{words}]"
    - "[yes|yeah|yeah fine|sure] i'll (do|take) it"
  AddTaskIntent:
    - "<please> (add|create) a [new] (task|job) [to {words}]"
    - "<please> remind me to {words}"
  MoveIntent:
    - "<i_want_to> move {words}"
  SkipIntent:
    - "<i_want_to> skip {words}"
  RunningIntent:
    - "[sorry] (<i_am>|we're) running {words}"
  UndoPlanIntent:
    - "<please> (undo|reverse|roll back) (the|that|my) [last] (plan|change)"
    - "go back to the (old|previous|original) plan"
  CorrectionIntent:
    - "[actually|no|sorry] (make that|change that to) {words}"
  CheckInIntent:
    - "<please> (check in for me|check me in) [{words}]"
    - "(<i_want_to> check in|[<i_am>|just] checking in)"
  TellIntent:
    - "<i_want_to> tell {words}"
  LetKnowIntent:
    - "<i_want_to> let {words}"
  StopTellingIntent:
    - "<please> stop telling {words}"
  StatusIntent:
    - "<what_is> my [current|latest] status"
    - "(what was|read me|read back) my (last|latest) check in"
    - "how am i doing"
  SummaryIntent:
    - "(give me|read me|<what_is>) (the|my) weekly (summary|report)"
    - "weekly summary"
    - "how (was|has) (the|my) week"
  ToldIntent:
    - "what (have you told|did you tell) (them|the family|everyone) [about me]"
  ContactsIntent:
    - "(who are|list|read me) my contacts"
  AgendaIntent:
    - "<what_is> (on|planned|coming up) [{words}]"
    - "<what_is> (the plan|my schedule)"
  VisitsIntent:
    - "(who's|who is) (coming|visiting) [{words}]"
  UncoveredIntent:
    - "(<what_is> (not covered|uncovered)|what isn't covered|what [still] needs cover) [{words}]"
  WaitingIntent:
    - "(<what_is>|is anything|is there anything) (waiting|pending) [for me]"
    - "(list|what are) my [open] (requests|handoffs)"

  # Alexa matches by likeness, and would take these for their opposites if they had no intent.
  NegativeIntent:
    - "<i_am> not {words}"
  DoNotIntent:
    - "[please] (don't|do not) {words}"

  EmergencyIntent:
    - "(<i_have> fallen|i fell) [over|down|down the stairs] [and i can't get up]"
    - "i (can't|cannot) (breathe|get up|move|get my breath)"
    - "(i have|i've got|<i_am> having) [a] chest (pain|pains)"
    - "[i think] <i_am> having a (heart attack|stroke|seizure)"
    - "<i_am> (bleeding|choking|on the floor|short of breath)"
    - "(he's|she's) (not breathing|unconscious|collapsed|choking|fallen)"
    - "(there's a fire|the house is on fire|i smell gas)"
    - "[please] (call|get|i need) an ambulance"
    - "(this is|it's) an emergency"
    - "(help me help me|somebody help me|i need help now)"
  ConcernIntent:
    - "<i_am> not (okay|all right|well|feeling well)"
    - "i don't feel (well|right|safe)"
    - "i feel (dizzy|faint|unwell|strange|very weak)"
    - "i had a [little|bad] fall [yesterday|last week]"
    - "(i need help|help me|something's wrong)"
    - "(<i_have> hurt myself|<i_am> (scared|in pain))"

  # Everything else that the skill understands starts with a name, a task or just about any word.
  FreeSpeechIntent:
    - "{sentence}"

  AMAZON.YesIntent:
    - "yes [please] send it"
    - "(go ahead|that's right|send it)"
  AMAZON.NoIntent:
    - "(that's wrong|that's not right|no don't send it)"
  AMAZON.RepeatIntent: []
  AMAZON.MoreIntent: []
  AMAZON.HelpIntent: []
  AMAZON.CancelIntent: []
  AMAZON.StopIntent: []
  AMAZON.NavigateHomeIntent: []
  AMAZON.FallbackIntent: []

# Alexa fills a slot of these types with any words. The values only show it what is likely.
types:
  Sentence:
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
    - "no (Eli|on Friday|at four)"
  Answer:
    - "(Sam|Grace|Tom|Priya|Mum|Mom|anyone|the first one)"
    - "[tomorrow|on Thursday|every weekday] at (three|ten thirty|quarter past four)"
    - "(in the morning|in the evening|any time|until Tuesday)"
    - "(ten minutes|forty five minutes|half an hour|an hour and a half)"
    - "(bring the package in|the school pickup|i'm doing fine today)"
