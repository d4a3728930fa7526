"""The words of markup, code and agents' bookkeeping, which frame an answer without being part of it."""

# Tags whose content is not asserted, written <think> and [thinking].
UNASSERTED_TAGS = """think thinking thought thoughts reasoning scratchpad analysis reflection tool_call
    sql query s del style script""".split()
UNASSERTED_BRACKETS = "thinking reasoning scratchpad".split()
# Patterns for the labels of reasoning, and of the answer that ends it.
REASONING_LABELS = "thinking|thoughts?|reasoning|scratchpad|chain of thought|internal notes?"
ANSWER_LABELS = "final answer|answer|response|final|reply"

# A fenced block in one of these is code, not a result.
CODE_LANGUAGES = frozenset(
    "sql python py r javascript js scala dax postgresql sqlite duckdb mysql tsql".split()
)
# A pattern for the words with which a query goes on to its next line.
QUERY_CLAUSES = (
    "select|from|where|and|or|group by|order by|having|limit|(?:left |right |inner |full |cross )?join|on|"
    r"(?:union|except|intersect)(?= all|\s+select|[ \t]*\n)|case|when|else|end|qualify|with"
)

# A pattern for the JSON fields that hold the query or the agent's bookkeeping.
UNASSERTED_FIELDS = (
    r"sql|query|code|reasoning|thoughts?|thinking|confidence|tool|filters?|param(?:eter)?s|arguments|"
    r"(?:elapsed|latency|duration|execution|runtime|query)\w*_ms|(?:query|request|trace)_id"
)
# The JSON fields that hold a table's header.
HEADER_FIELDS = frozenset("columns headers fields".split())

# HTML tags that leave no trace, and those that part paragraphs.
INLINE_TAGS = """b i u em strong span a code small mark font sub abbr tt thead tbody tfoot answer
    final_answer""".split()
BLOCK_TAGS = """p div table tr td th ul ol dl li dt dd br hr h1 h2 h3 h4 h5 h6 caption pre blockquote
    details summary html body section output result response""".split()
