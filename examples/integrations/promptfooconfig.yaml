prompts: ["{{question}}"]
providers: [file://agent.py]
tests: file://with_promptfoo.py:generate_tests
defaultTest:
  assert: [{type: python, value: file://with_promptfoo.py}]
