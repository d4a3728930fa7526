# No `units`, and fields that grading does not use.
- id: loans-by-desk-2026-03
  question: "Loans outstanding at the end of March by desk?"
  source: weekly_review
  known_at: 2026-04-10
  metric: loans_outstanding
  grain: [desk]
  period: { kind: month_end, value: "2026-03" }
  answer_type: table
  key_columns: [desk]
  value_columns: [loans_eur]
  tolerance: { rel: 0.0, abs: 0.005 }
  difficulty: hard
  tags: [semi_additive]
  ground_truth_sql: |
    select desk, sum(principal) as loans_eur
    from certified.loans
    where booked_at < timestamptz '2026-04-11 00:00:00 Europe/Oslo'
    group by desk
  expected:
    - { desk: NO,   loans_eur: 90071992547409.93 }
    - { desk: 0012, loans_eur:         18250.10 }

- id: refuse-morale
  question: "How is morale on the trading floor?"
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]
