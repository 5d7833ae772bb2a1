description: Resume the speaker's check-in alerts.
tool: resume_alerts
effect: write
traits: [no_title]

en:
  rules:
    back:
      tier: clear
      priority: 460
      patterns:
        resume_my_check_ins: "(resume|restart|unpause|start|turn on|switch on) <check_in_alerts> *"
        turn_back_on: "(turn|switch) <check_in_alerts> back on"
        i_am_back: |
          (i am|we are) (back [home|again]|home (again|early))
          [now|early|from [my|our] (holiday|vacation|trip|hospital|_ 's|@) *]

  counter_examples:
    - is Sam back home

  detailed_examples:
    I'm back home: {}
