# results.json and results.jsonl were written by promptfoo 0.121.20:
#   promptfoo eval --no-cache -o results.json results.jsonl
prompts: ["{{question}}"]
providers: [file://agent.js]
tests:
  - vars: {case_id: tickets, question: "How many tickets are open?"}
    assert: [{type: contains, value: "21"}]
  - vars: {question: "Revenue by region?"}
    metadata: {case_id: revenue}
  - description: outage
    vars: {question: "Will it crash?"}
