description: Correct a person, time or length when there is nothing to correct.
effect: none

en:
  intents:
    CorrectionIntent:
      opening: actually make that
      takes_a_clause: true
      samples:
        - "[actually|no|sorry] (make that|change that to) {words}"

  detailed_examples:
    actually make that forty: {minutes: 40}
