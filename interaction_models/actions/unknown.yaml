description: Say something that fits no other action.
effect: none

en:
  detailed_examples:
    stop the coffee machine: {}
    the library is closed: {}
