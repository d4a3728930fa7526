- id: open-tickets
  question: How many tickets are open?
  answer_type: value
  expected: [{tickets: 20}]
- id: revenue-by-region
  question: Q3 revenue by region?
  answer_type: table
  key_columns: [region]
  expected:
    - {region: EMEA, revenue_usd: 482135.50}
    - {region: APAC, revenue_usd: 91204.00}
- id: refunds
  question: What did we refund in Q3?
  answer_type: value
  expected: [{refunds_usd: 1250.00}]
