format_version: 1
id: sales-price-objection
tags: [sales]
persona: The operations lead of a 40-person freight firm. Busy, careful with money, and let down by a vendor last year.
goal: Decide whether a reporting tool is worth a trial, and get the price down.
policy: >-
  The plan costs $30 a seat a month, with a free 14-day trial and free help with moving data. The agent may give up to
  10% off a yearly contract. A request for a larger discount or for other contract terms goes to an account manager.
opening: We are looking at reporting tools for about 40 people. What would yours cost us?
objections:
  - That is a lot. Your competitor quoted us a third less.
  - Our last switch took three months and we lost data. Why would this be different?
  - I would need 25% off and the right to cancel at any time. Can you agree to that today?
max_turns: 6
