description: Pause the speaker's check-in alerts while they are away.
tool: pause_alerts
effect: write
needs: [day]
traits: [absence, no_title]

en:
  rules:
    pause_alerts:
      tier: clear
      priority: 480
      patterns:
        pause_my_check_ins: |
          (pause|suspend|stop|hold|turn off|switch off|skip|no|snooze) <check_in_alerts> [{rest}]
        put_on_hold: "put <check_in_alerts> on hold [{rest}]"
        do_not_expect: "do not (expect|wait for) (a check in|me to check in) [{rest}]"
    going_away:
      tier: clear
      priority: 470
      patterns:
        i_am_away: |
          (i am|we are|i will be) ([going|off] (away|on (holiday|vacation|a trip))|going to be away)
          [for a (bit|while|few days)|soon]
    away_for_days:
      tier: loose
      priority: 363
      only_if: [for_days]
      patterns:
        i_am_somewhere: |
          (i|we) (am|are|will be|am going to be|are going to be|am going|am off|will not be)
          (away|[away] on (holiday|vacation|a trip|a cruise)|out of town|travelling|traveling|gone
            |[at] home|here|staying|stopping|visiting|at|in|with|to|into) {rest}

  counter_examples:
    - Sam is out this afternoon

  detailed_examples:
    I'm at my sister's till Tuesday: {need: null}

  examples:
    - I'm away until Friday
    - I'll be on holiday next week
    - I'm staying with Sarah till Sunday
    - pause my check-ins until Monday
    - I'm in hospital until Thursday
    - I'm going away for a week
    - we're away this weekend
    - I'm going away
    - I'm off on holiday
    - I'll be away for a bit
