description: Drop the request in hand.
effect: none
traits: [may_hide_a_cry]

en:
  intents:
    AMAZON.CancelIntent:
      samples: []

  rules:
    do_not_ask:
      tier: last
      priority: 490
      patterns:
        do_not_ask: "do not (ask|remind) @ *"
    reply:
      tier: reply
      priority: 150
      patterns:
        forget_it: |
          [no] (cancel [it|that|this]|never mind [that]|forget [about] (it|that)|scrap (it|that)
            |scratch that|abort|leave it|drop it|do not bother|start (again|over)|ignore that
            |it does not matter|delete that|discard (it|that|the draft))+

  detailed_examples:
    forget it: {}
