"""Check-ins and messages. The person who is cared for decides what is said about them.

There are six mechanisms:

1. One way out. Whatever is said about a member goes through `disclosures`, to people in their
   `address_book` (members and `contacts`). Others' `status` and `summary` read only its log.
2. Two kinds of approval. `messages` are approved word for word. `check_ins`, `emergency` and
   `alerts` send fixed sentences under a `standing` approval, which only `granting` can make.
   `own_sentences` sends those that a member wrote themselves.
3. One schedule. `routines` says when a check-in is due, `routine_changes` sets and pauses that,
   and `alerts` takes a missed check-in from the reminder to its end.
4. No false comfort. When an alert that people count on could not come, they are told:
   `sharing_warnings`, `end_dates` and `after_restore`.
5. With only an Echo: `hearing` gives a member their messages, and `echo_reminders` keeps
   Alexa's reminders true.
6. The member's own data, which `personal_data` exports, erases and prunes.
"""
