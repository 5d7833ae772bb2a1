description: End the permission to reopen the speaker's set-up.
tool: end_set_up_help
effect: write
traits: [no_title, any_subject]

en:
  words:
    set_up: "(my|the) (set up|setup|set until up|settings|account)"
    whom: "{to: @}|someone|people|her|him|them"
    altering: "chang~|reopen~|open~|manag~|touch~|alter~|(help~ [me]|mess~) with|(get~|go~) into"
    ever_again: "[any more|again|from now on|in future]"

  rules:
    end_set_up_help:
      tier: clear
      priority: 1264
      patterns:
        stop_them_changing: |
          (stop [letting|allowing]|(do not|never|no longer) (let|allow)|i (do not|no longer) want)
          (<whom>) [from|to] ((<altering>) <set_up>|(set|setting) me up|help~ me (set up|setup))
          <ever_again>
        they_may_not: |
          {to: @} (can not|may not|must not|can no longer|is not allowed to) (<altering>) <set_up>
          <ever_again>
        end_their_permission: |
          (end|stop|cancel|remove|revoke|withdraw|take (away|back)) ({to: @} 's|the)
          [set up|setup|set until up] (permission|access) [to [(<altering>)] <set_up>]
        end_the_help: |
          (end|stop|cancel|turn off|no more)
          ([{to: @} 's|the] help with <set_up>|[the] helped (set up|setup|set until up))
        no_more_help: |
          stop [letting] {to: @} [from] help~ me|i (do not|no longer) want {to: @} 's help <ever_again>
        lock_my_set_up: "lock <set_up>"

  counter_examples:
    - stop telling Dana things
    - let Dana change my settings

  detailed_examples:
    stop Dana changing my set-up: {people: [Dana]}

  examples:
    - don't let Dana change my settings any more
    - stop letting Dana reopen my setup
    - I don't want Dana helping with my set up
    - end Dana's permission
    - take away Dana's access to my set-up
    - stop anyone changing my setup
    - Dana can't change my settings any more
    - stop Dana helping me
