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
NEGATING_PREFIXES = ("non", "un", "under", "in", "im", "ir", "il")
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
THE_SAME = (("same", "goes"), ("same", "applies"), ("together", "with"))
# Words that leave room for a row: "almost none".
ALMOST = table("almost nearly virtually practically")
# These single out a row of a result that is said to be empty.
THE_EXCEPTION = (
    r"the (?:one |only |sole )?exception (?:is|was)\b|the only \w+ (?:on|in) (?:the|this) (?:list|result)",
)
# These do, whatever else their sentence says.
A_LONE_ROW = (
    r"(?:was|is|with) (?:a single|one|just one|only one) exception\b|(?:is|was) the odd one out\b"
    r"|list of (?:one|two|three)\b|almost (?:a )?(?:clean|perfect|spotless)\b"
    r"|the only \w+ (?:that|which|who|to) (?:\w+ )?(?:below|above|over|under)"
    r" (?:the|your|that) (?:threshold|bar|line|mark|limit|cut)",
)
LONE_ROW_HINTS = table("exception odd list almost only")
FOUND_NOTHING = (r"dr[ae]wn? a blank|c[ao]me (?:back|up) (?:blank|dry)",)

# A foreign word after one of these narrows a statement: "over budget on travel".
NARROWING_WORDS = table("on for in")

# A question with one of these before a figure asks whether it was reached.
REACHING_WORDS = table("clear hit reach beat pass top make meet break")
# A yes that only says by how much.
NARROWLY = table(
    "barely narrowly comfortably easily just", "only just", "just about", "not by much", "by a mile"
)

# What is said with one of these is over, and what follows it holds now.
ENDED_WORDS = table("until till", "used to")
# A long sentence that shares only one of these with a question is not about it.
LIGHT_VERBS = "make get go take come run give put"

# Words that give a name its place in a ranking, and say nothing of what it is ranked by.
PLACING_WORDS = """come rank place finish carry sell score sit stand take bring earn make close clear
    comfortably overall spot"""

# Each line is two sides of one yes-or-no question.
OPPOSITES = """
    hit meet met meets reach reached achieve achieved beat make made passed pass clear cleared least \
        exceeded above ahead | miss missed misses short shy failed fail fails below behind undershot
    over above exceed exceeded exceeds more higher greater larger bigger ahead beat overspent overspend \
        overshot overran outsold | under below less lower fewer smaller within behind inside underspent
    up rise rose risen grow grew grown increase increased improve improved gain gained climbed \
        | down fall fell fallen drop dropped decline declined decrease decreased shrank worsened slipped
    profitable profit positive surplus black | unprofitable loss lost lose losing negative deficit red
    adverse adversely unfavourable unfavourably unfavorable unfavorably \
        | favourable favourably favorable favorably
    open unresolved outstanding pending unpaid | closed resolved settled paid reconciled fixed repaired
    active valid current | inactive expired lapsed cancelled canceled churned terminated
    hold held detained blocked | released
    late overdue delayed breach breached | early punctual
    before earlier | after later
    faster quicker shorter cheaper | slower longer dearer
"""

# A clause that opens a sentence with one of these is not its point.
CONCEDING_OPENERS = table("while whereas although though unlike despite")
# A reply that opens with one of these is about the question's subject.
THIRD_PERSONS = table("it it's its she she's her he he's his they they're they've their")

OTHERS = table("other others else elsewhere", "everyone else", "everybody else", "everything else")

GIVING_A_REASON = table("since because")

# These deny what a question asks with no "not".
LACKING_WORDS = table("short lacks lacking", "short of", "falls short", "fell short")
