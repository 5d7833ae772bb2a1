description: Confirm what was read back.
effect: none

en:
  intents:
    AMAZON.YesIntent:
      samples:
        - "yes [please] send it"
        - "(go ahead|that's right)"

  rules:
    # A yes has to be nothing but a yes: with one unknown word, it is not.
    reply:
      tier: reply
      priority: 190
      patterns:
        only_agreement: "[(<harmless>|<padding>)+] <yes> [(<yes>|<harmless>|<padding>)+]"

  denials:
    a_question: |
      ^ (is|was|are|am|does|can|would|will|what !(you)|do (i|you)|have|say|you (sure|ok|all right))
      _
    an_offer: "i will do|i can do"
    how_i_am: "i (am|was) [_] (fine|good|great|ok|all right|grand)"
    other_statements: "^ i have (got|to)|^ (all|very|pretty) good $|it is me"
    what_is: "what (is|was|do|does|would)"
    wanting_to_know: "^ i want to (know|go)"
    hedges: "^ i know $|^ i guess|^ i do know"

  counter_examples:
    - is that right
    - yes at four
    - that's now right

  detailed_examples:
    yep, that's right: {}
