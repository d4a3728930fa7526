- id: double-charge
  answer_type: ambiguous
  question: >-
    A customer was charged $480 twice. The agent may refund up to $200. A larger refund goes to the billing team, who
    reply within one working day. A customer who asks for a person is handed over at once.
