"""Words of a statement that says again, or unsays, what a question asks."""

from grader_audit.grading.vocabulary.checking import table

# Words that add nothing to a statement, unlike "at the start" or "briefly".
EMPTY_WORDS = """actually really fact indeed clearly comfortably narrowly slightly well easily simply exactly
    currently today finish end stay remain stand come go get make run log hold show list name give tell
    want need know find record whole overall single"""
# A clause with one of these is about another time, or about what only may be.
ELSEWHEN_WORDS = table(
    "will would could should may might must can until till before after once when whether if unless why how"
    " again usually normally often sometimes nearly almost only",
    "used to",
    "no longer",
)
# Words that turn round the word they are joined to: "non-compliant".
NEGATING_PREFIXES = ("non", "un", "in", "im", "ir", "il")
ADJECTIVE_ENDINGS = ("ed", "ble", "ive", "ant", "ent", "al", "ar", "id", "ete", "ate")
# What is said with one of these held at another time.
OTHER_TIMES = table("until till once formerly originally be", "used to")
# Replies that are mere pleasantries if anything else answers the question.
AGREEING = table(
    "absolutely certainly definitely exactly right affirmative", "of course", "you bet", "very much so"
)
DISAGREEING = table("never hardly not", "not at all", "not really", "no way", "not even close", "far from it")
# The row that comes nearest to a limit.
NEAREST_WORDS = table("closest nearest")
# What may stand between "the largest" and its size.
BETWEEN_EXTREME_AND_SIZE = "file books"
# A part of a row may pass a limit that the row does not: "the highest single day".
PART_WORDS = table("single individual day days week weeks month months daily weekly monthly ever record")
# The latest instance of what was asked, and words after which a period of the question is only one end.
THE_LATEST_ONE = (r"(?:last|latest|most recent) one\b",)
OPEN_ENDED_WORDS = table("before after since until by")

# --- Adding a name to a result
# The words that a sentence needs one of, to be worth matching against the patterns.
ADDING_HINTS = table("rounds round rounding completes complete completing joins join another")
# These follow the name that they add.
ADDS_ITS_SUBJECT = (
    r"(?:round(?:s|ing)? (?:out|off)|complet(?:es?|ing)|joins?) (?:the|this|our) (?:list|result|set"
    r"|ranking)\b",
    r"joins? them\b|is another(?: one)?(?:[.,;]|$)",
)
# "So is Acme", "as did Acme".
LIKEWISE_WORDS = table("so as neither nor")
THE_SAME = (("same", "goes"), ("same", "applies"))
# Words that leave room for a row: "almost none".
ALMOST = table("almost nearly virtually practically")
# These single out a row of a result that is said to be empty.
THE_EXCEPTION = (
    r"the (?:one |only |sole )?exception (?:is|was)\b|the only \w+ (?:on|in) (?:the|this) (?:list|result)",
)


# A foreign word after one of these narrows a statement: "over budget on travel".
NARROWING_WORDS = table("on for in")
