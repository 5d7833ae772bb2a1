description: Get the code with which a helper reopens the speaker's set-up.
tool: give_set_up_code
effect: write
traits: [no_title, any_subject, may_be_asked]

en:
  words:
    set_up: "set up|setup|set until up|settings"
    code: "(<set_up>|help|helper|helper 's) (code|number)"

  rules:
    set_up_code:
      tier: clear
      priority: 1262
      patterns:
        a_set_up_code: |
          [for|(give|get|tell|read|make) [me|us|@]|(i|we|@) (need~|want~|would like)|what is
              |(can|could|may) (i|we) (have|get)] [a|an|the|my|another] [new] <code> [for @] [again]
        a_code_for: |
          [for|(give|get) (me|us)|(i|we) (need|want)|(can|could|may) (i|we) (have|get)]
          (a|another) [new] code [for (@|my <set_up>)]
        give_them_a_code: "give @ a code|@ (needs|wants) a code"
        reopen_my_set_up: |
          [i (want|would like|need) to|let @|@ [(is|'s) here and] (wants|needs) to|@ (is|'s) here to]
          (reopen|re open|open|change|renew) my <set_up> [again]
        renew_my_sharing: "[i (want|would like|need) to] renew (my sharing|what i share)"

  counter_examples:
    - what's the door code
    - ask Sam for the code
    - don't give me a set-up code

  examples:
    - give me a set-up code
    - for a setup code
    - can I have a set up code
    - I need a code for Dana
    - Dana needs a code
    - what's my setup code
    - reopen my set-up
    - Dana's here and wants to change my set-up
    - let Dana change my settings
    - I want to renew my sharing
