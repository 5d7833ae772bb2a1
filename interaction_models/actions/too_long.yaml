description: Say more than the skill reads.
effect: none
