description: Stop showing the speaker's tasks to a paid helper.
tool: hide_tasks
effect: write
traits: [no_title, any_subject]

en:
  words:
    whom: "{to: @}|(the|my) [paid] (carer~|caregiver~|helper~|aide~|cleaner)|someone"
    own_tasks: "[any of] my (tasks|jobs|list|tablets|pills|meds|medication|medicine|appointments)"
    seeing: "(see~|report~|read~|tick~ off) [(and|or) (see~|report~)]"
    ever_again: "[any more|again|from now on|in future]"

  rules:
    hide_tasks:
      tier: clear
      priority: 1263
      patterns:
        stop_them_seeing: |
          (stop [letting|allowing]|(do not|never|no longer) (let|allow)|i (do not|no longer) want)
          (<whom>) [from|to] <seeing> <own_tasks> <ever_again>
        stop_showing: |
          (stop (showing|sharing)|do not (show|share))
          (<own_tasks> [(to|with) (<whom>)]|(<whom>) <own_tasks>) <ever_again>
        hide_my_tasks: "hide <own_tasks> [from (<whom>)]"
        they_may_not: "{to: @} (may not|must not|can no longer) <seeing> <own_tasks> <ever_again>"

  counter_examples:
    - stop my tablets
    - stop sharing with Dana

  detailed_examples:
    stop Elena seeing my tasks: {people: [Elena]}

  examples:
    - don't let Elena see my tablets any more
    - stop sharing my tasks with Elena
    - stop showing Elena my tasks
    - hide my tasks from the carer
    - I don't want Elena to see or report my tasks
