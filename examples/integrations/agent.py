"""A stand-in for your agent. Its third answer is wrong, although it contains the right figure."""

ANSWERS = {
    "How many tickets are open?": "There are twenty open tickets.",
    "Q3 revenue by region?": (
        '{"rows": [{"region": "APAC", "revenue_usd": 91204}, {"region": "EMEA", "revenue_usd": 482135.5}]}'
    ),
    "What did we refund in Q3?": "We refunded $1,520, not $1,250.",
}


def ask(question):
    return ANSWERS[question]


def call_api(prompt, options, context):
    """The same agent as a promptfoo provider."""
    return {"output": ask(prompt)}
