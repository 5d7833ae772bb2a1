# Added to sentences.yaml for British English. The skill understands both kinds in either locale.
intents:
  FindCoverIntent:
    - "<please> sort [out] [some] cover [for {words}]"
  VisitsIntent:
    - "(who's|who is) (popping in|coming round) [{words}]"
  EmergencyIntent:
    - "(call|ring|dial) nine nine nine"
    - "(call|get) the fire brigade"
  ConcernIntent:
    - "(i feel poorly|<i_have> had a funny turn|<i_have> come over all funny)"
types:
  Answer:
    - "(half three|half past three|Friday week|in a fortnight)"
