description: Pass on that somebody said they would do a task.
effect: none

en:
  rules:
    hearsay:
      tier: clear
      priority: 890
      patterns:
        they_said_they_will: |
          !(i|we|you|who|what) _ [has|'s] (said|says|told me|agreed|promised) [on the phone] [that]
          (he|she|they) (will|would) <do> !(me|* (but|not|never)) *

  detailed_examples:
    Jean said on the phone she'll get her: {}
