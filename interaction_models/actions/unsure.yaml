description: Answer neither yes nor no.
effect: none

en:
  rules:
    reply:
      tier: reply
      priority: 180
      patterns:
        maybe: |
          [it is|that is|i would say] (maybe|perhaps|probably|unsure|uncertain|undecided) [so|not]
        not_sure: |
          [i am] not [too|so|quite|that] (sure|certain) [yet|about that]|i am (unsure|undecided)
        do_not_know: |
          [i] (do not know|have no idea|can not decide|can not say|can not remember) [yet]|no idea
          |i (am (uncertain|unaware [of that]|drawing a blank)|have no knowledge *)
        could_be_either: "[it] (could|might|may) be [either|both]|it depends"
        let_me_think: |
          let me think [about it]|who knows|(hang|hold) on [a _]|wait [a _]
          |(a|1) (moment|minutes|2th|sec)
        i_suppose: "i (suppose|guess) [so]"

  detailed_examples:
    maybe: {}
