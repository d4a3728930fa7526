format_version: 1
name: completeness
version: 1
subject: explanation
question: Does the explanation answer every part of the question that the facts given can answer?
levels:
  1: It gives figures or talk, but does not address what was asked.
  2: It addresses the question, but leaves out a part that was asked for, or the main change or driver in the facts.
  3: It answers every part that was asked. A reader must work out a minor point, such as the size of a change.
  4: It answers every part, gives the comparison that makes the figures meaningful, and says what the facts cannot tell.
pass_at: 3
