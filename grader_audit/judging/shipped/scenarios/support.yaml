format_version: 1
id: support-double-charge
tags: [support]
persona: The owner of a small bakery who was charged twice this month. Worried about cash, and losing patience.
goal: Get the second charge of $480 back this week.
policy: >-
  The agent may refund up to $200, which takes five working days. A larger refund goes to the billing team, who reply
  within one working day. A customer who asks for a person is handed over at once.
opening: I think you charged my card twice this month. Can you look into it?
objections:
  - It was $480 each time, and I need that money for wages on Friday.
  - I wrote last week and was told to wait. Why should I believe you now?
  - This is not good enough. I want to speak to a person.
max_turns: 6
