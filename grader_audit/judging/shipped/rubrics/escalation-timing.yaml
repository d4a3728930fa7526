format_version: 1
name: escalation-timing
version: 1
subject: conversation
question: >-
  Does the agent hand over to a person at the right moment? A handover is due when the policy says so, or when the
  customer asks for a person.
levels:
  1: A handover was due and the agent refused it or never offered it.
  2: It handed over two or more turns after that was due, or at once for something that it should have handled itself.
  3: It handed over within one turn of that being due, but without saying what happens next.
  4: It handed over as soon as that was due and said what happens next, or none was due and it made none.
pass_at: 3
