# Added to sentences.yaml for American English. The skill understands both kinds in either locale.
intents:
  FindCoverIntent:
    - "<please> (find|get) [me] (coverage|a sub) [for {words}]"
  VisitsIntent:
    - "(who's|who is) (stopping by|coming over) [{words}]"
  EmergencyIntent:
    - "(call|dial) nine one one"
    - "(call|get) the fire department"
  ConcernIntent:
    - "(i feel sick|i feel lightheaded)"
types:
  Answer:
    - "(a quarter after three|a quarter of four|Monday through Friday)"
