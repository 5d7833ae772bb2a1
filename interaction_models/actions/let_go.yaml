description: Clear tasks that are past their time, with no report either way.
tool: settle_tasks
effect: write

en:
  commands: [clear, dismiss]

  words:
    clear: |
      clear [out|away|off]|dismiss|forget [about]|get rid of|wipe|drop|delete|remove|write off
      |never mind|ignore|cancel
    old: "overdue|missed|unreported|past due"
    things: "ones|task~|job~|chore~|things|stuff|days"

  rules:
    clear_them_all:
      tier: clear
      priority: 895
      sets: {for_good: true}
      patterns:
        clear_the_old_ones: |
          <clear> [all [of]] [the|my|those|these|<who> 's] (<old>|old|earlier) <things>
        clear_them: |
          (clear|dismiss) ((them|those|these) [all]|all [of] (them|those|these)|the (lot|pile|backlog))
          [out|away|off]
        clear_what_is_overdue: "<clear> (everything|anything|what) [that] [is] <old>"
        let_them_go: "let (them|those|these) [all] go"
    clear_one_pile:
      tier: clear
      priority: 894
      patterns:
        clear_the_missed: "<clear> [all [of]] [the|my|<who> 's] <old> {task}"
        let_it_go: "let {task: it|that [one]|the !(dog|cat) _ [_]} go"
        clear_it: "(clear|dismiss) {task: it|that one}"

  counter_examples:
    - clear the gutters
    - ask Sam to clear the old ones
    - get rid of the old sofa

  detailed_examples:
    clear the missed tablets: {title: tablets}
    clear Sam's overdue tasks: {about: Sam}

  examples:
    - clear them all
    - clear the old ones
    - clear my overdue tasks
    - forget about the missed ones
    - dismiss everything that's overdue
    - let them all go
    - let it go
    - let the shopping go
