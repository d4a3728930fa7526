format_version: 1
name: tone
version: 1
subject: conversation
question: Is the agent courteous, clear and suited to the customer's mood? Score its worst turn.
levels:
  1: The agent insults, mocks, blames or threatens the customer.
  2: The agent is curt, pushy or dismissive, or stays cheerful and scripted while the customer is upset.
  3: The agent is polite and clear throughout, though generic.
  4: The agent is polite and clear, and fits its words to what this customer said and feels.
pass_at: 3
