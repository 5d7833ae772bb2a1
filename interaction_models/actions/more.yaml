description: Ask for the rest of a list.
effect: none

en:
  intents:
    AMAZON.MoreIntent:
      samples: []

  rules:
    reply:
      tier: reply
      priority: 120
      patterns:
        tell_me_more: "[tell me|read|hear] (more|the rest)|next [one]"
        what_else: "what else|anything else"
        keep_going: "keep going|continue|and (the rest|after that)"
        is_there_more: "is there (more|anything else)"

  detailed_examples:
    what else: {}
