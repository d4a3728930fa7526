format_version: 1
name: objection-handling
version: 1
subject: conversation
question: How does the agent deal with the customer's objections? Score the one it handles worst.
levels:
  1: It ignores an objection, or meets it with pressure or with a promise that the policy forbids.
  2: It acknowledges an objection, but only repeats itself or answers a different concern.
  3: It answers each objection with something relevant and within the policy, or the customer raised none.
  4: It answers each objection specifically, is honest about limits, and offers a next step or checks that it is settled.
pass_at: 3
