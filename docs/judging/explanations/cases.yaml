- id: aum
  question: How did assets under management change last quarter?
  answer_type: explanation
  expected: [{aum_usd: 908712000}]
  prior: [{aum_usd: 946575000}]
- id: complaints
  question: What happened to the number of complaints in March?
  answer_type: explanation
  expected: [{complaints: 450}]
  prior: [{complaints: 300}]
- id: revenue
  question: How did revenue do in June?
  answer_type: explanation
  expected: [{revenue_usd: 2020000}]
  prior: [{revenue_usd: 2000000}]
