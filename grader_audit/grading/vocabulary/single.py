"""Words that tie a figure or a name to the one value that was asked for. Entries are as in `checking.py`."""

from grader_audit.grading.vocabulary.checking import table

# --- How a clause leans on what came before
# A sentence that opens with one of these is about the figure just given.
REFERRING_BACK = table(
    "that's that this it's it so which thus hence therefore put equivalently conversely",
    "in other words",
)
# What draws a conclusion from the figures before it, and what turns to a new matter.
CONCLUDING = table("so therefore thus hence meaning means making leaving giving implying")
CONCLUDING_VERBS = table("means puts")
CONSEQUENCE = CONCLUDING | table("which that's")
PARTING = table(
    "and but ; while whilst whereas although though however with plus including excluding because despite "
    "after before if when",
    "of which",
    "of whom",
)
# What brings in the same thing in other terms.
EQUATING = CONSEQUENCE | table("or ( , = ≈ : - / that e ie equivalent equals equal", "in other words")
# Words of working something out, which say nothing of what it is.
WORKING_WORDS = """equivalent equate translate imply convert divide spread express rate ratio share percent
    proportion fraction normal typical pace calendar clock elapsed little shade touch odd like compare"""

# --- Comparing two levels
# A question with one of these asks for a move, not a level.
MOVES = "change growth variance delta difference diff movement swing yoy mom qoq"
# What stands before the level that another is measured from.
FROM_A_LEVEL = table(
    "from than on over above below under vs versus against behind beyond inside within since",
    *(f"{word} from" for word in ("up", "down")),
    *(f"{word} than" for word in "more less fewer greater higher lower longer shorter".split()),
    *(f"{word} of" for word in "ahead short clear shy".split()),
    *(f"just {word}" for word in "over under above below".split()),
    "compared with",
    "compared to",
    "relative to",
)
# With one of these, a change is not the plain one between two levels.
ADJUSTED = table("real constant adjusted underlying organic comparable seasonally")
# A clause with one of these tells what happened after the value.
AFTERWARDS = table("since now later subsequently afterwards then")
SHORT_OF = table("short shy", "short of")
# "A rise on May, when it was 50".
ACROSS_A_COMMA = table("when which from", "up from", "down from")
# After one of these, "50 a year" is no rate.
AGO = table("earlier ago before previously prior")
# The first word of a token that says its subject is the larger of two, or the smaller.
LARGER = table(
    """up rose rise rises risen rising grew grown growth increase increased increases gain gained climbed
    jumped jump uptick higher more above larger bigger greater longer slower heavier busier exceeds
    exceeded exceeding surpassed surpasses"""
)
SMALLER = table(
    """down fell fall falls fallen falling drop dropped drops decline declined declines decrease decreased
    shrank slipped dip dipped reduction lower less fewer below under smaller shorter faster quicker lighter
    quieter cheaper inside short shy"""
)
# What a loss does.
WIDENING = table("widened widening deepened deepening worsened grew grown")
NARROWING = table("narrowed narrowing shrank shrunk eased lessened")
# These say which is the better, and so which is the larger only where more is better.
AHEAD = table("ahead better stronger beat beats beating outperformed outpaced overtook topped edged pipped")
BEHIND = table("behind worse weaker trailed trails trailing lagged lags")
# These compare on whatever is being ranked; "larger" or "slower" only where the question has the word.
ANY_MEASURE = table("more less fewer higher lower greater above below")
# These put their subject behind, whatever is being ranked.
OUTDONE = table("beaten overtaken pipped outdone bettered displaced")
THE_SAME_ONE = table("it her him them she he they")
# "Higher still", "even fewer": a comparison with what was just named.
EVEN_MORE = table("still yet")

# --- Shares and averages
# "Of the total", "of them": the whole is the value.
THE_WHOLE = table("total that it them those these this whole overall", "of them", "of those", "of these")
# What brings in the rest of a whole.
THE_REST = table("remaining remainder other rest balance leaving leaves")
# "Put the other way round".
TURNING_ROUND = table("other remainder rest conversely inverse flip")
# After one of these, "half" is a period.
BEFORE_A_HALF_YEAR = table("the this that each last next a per")
PER_UNIT = table("per each apiece every /")
WORKING_OUT = table("works worked comes came equates amounts spread")
SHARE_NOUNS = table("rate share")
BEFORE_A_WHOLE = table("of /", "out of")
# "Three times as many", "three times the".
AFTER_A_MULTIPLE = table("as the")
# Lengths of time, in months.
MONTHS_IN = {"day": 12 / 365.25, "week": 84 / 365.25, "month": 1.0, "quarter": 3.0}
ADVERBS_OF_TIME = {"daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter"}
# With one of these in the answer, one thing may be counted in several parts.
OVERLAPPING = (
    "distinct", "unique", "different", "overlap", "duplicat", "dedup", "more than one", "more than once",
    "multiple", "several", "twice", "repeat", "counted once", "only once", "both", "not add", "n't add",
    "not sum", "n't sum", "cumulative", "running",
)  # fmt: skip

# --- The value and its rivals
# "5 lack one" counts those that do not have it, and so may a question with a word that begins like these.
LACKING = table("lack lacks lacked")
NEGATING = ("un", "non", "inac", "lack", "miss", "fail", "over", "out", "late", "open")
# A sentence that opens with one of these works out another version of the value.
SUPPOSING = table("add include count exclude remove drop take leave strip subtract deduct ignore throw")
# A figure after one of these is what some source has, which the writer need not believe.
REPORTING = table("says said shows showed reports reported")
# A figure after one of these is what is left when the working is done.
LEAVING = table("leaving leaves")
# "..., which takes us to May".
LEADING_TO = table("takes brings taking bringing")
# The slowest has the longest time but the lowest speed.
OF_SPEED = table("slowest fastest quickest")
# "On $900 of sales, ...".
SETTING_THE_SCENE = table("on from with against after for")
# "Next to nothing" is something.
NEARLY_NOTHING = r"\b(?:almost|nearly|next to|virtually|practically|close to) (?:no|none|nothing|nil)\b"
THE_WHOLE_FIRM = table("company group business firm network chain organisation organization estate")
EXACTLY = ("exact", "precise")
# Only a question with one of these is answered by "twice".
HOW_OFTEN = table("times often")
# A figure before one of these comes with the reason why it differs.
EXPLAINING = table("because since")
# A figure after one of these is spoken of as already known: "that 5".
POINTING_BACK = table("that this these those")
# What a figure that is spoken of as known may be called: "the total of 5".
ITS_NAMES = "total figure number count average rate result"
# A name before one of these is given first place.
WINNING = table("topped tops led leads won wins")
# "The weakest of all".
OF_ALL = table("all overall", "all at", "all on", "all with")

# A figure before one of these is a part of the figure before it.
OF_THAT = ("of it", "of that", "of them", "of those", "of these")
# A clause that opens with one of these hangs on another.
SUBORDINATING = table(
    "which where with who including from after before when since because across",
    "of which",
    "of whom",
    "based on",
)


# --- The value once more
# What joins a figure to itself in other terms, and words that only say how precisely it is given.
IN_OTHER_TERMS = table("( ; which or ie", "i e", "in other words")
OF_PRECISION = "exact exactly precise precisely unrounded full raw amount value figure number penny cent"
IN_FULL = ("exact", "precise", "unrounded", "full", "raw")
SUMMING_UP = table(
    "answer tldr",
    *("in summary", "in short", "to summarise", "to summarize", "to sum up", "in conclusion", "to recap"),
    *("bottom line", "final answer", "short answer", "tl dr"),
)

# --- Steering the reader to one candidate
# "The figure you asked for", "what you are after": the reader, and then within a few words what they did.
THE_READER = table("you you're you've your")
ASKING = table("asked asking want wanted need after requested looking mean meant")
# What makes the reader's wish only a possible one.
IN_CASE = table("if should case unless whether might")
# What sets the thing asked for against something like it.
THE_VERY_THING = table("actual actually itself themselves finally eventually")
# What takes back the clause before it, and what gives away the clause that it opens.
TURNING = table("but yet")
CONCEDING = table("although though while whilst despite")
# What says that a thing only seemed so, or is so at other times.
SEEMING = table(
    "looked seemed appeared expect assume guess imagine suppose usually normally ordinarily briefly"
)
# A name before one of these has taken first place from another.
OVERTAKING = table("overtook overtaken beat edged pipped surpassed passed eclipsed outdid")
# "Five of whom" is a part of the figure before it.
OF_THE_LAST = ("of whom", "of which")
# A sentence that opens like this takes the value before it as given.
AFTER_THE_VALUE = ("of those", "of these", "of them", "before that", "prior to", "after that")
# A number after one of these stands for things already named: "the two", "all five".
BEFORE_KNOWN_THINGS = table("the all these those both")
# A number after one of these is taken as known: "its two orders".
OWNING = table("its their his her")
# What makes an unsigned amount a loss, beside the words for going down.
TAKING_AWAY = table("out off released withdrew withdrawn drained shaved")
# A question that begins like one of these has a verb, which follows one of the subjects or comes last.
ASKING_WITH_A_VERB = table("how when what which who")
SUBJECTS = table("we i you they he she it")
# Words of a question that do not say what is asked about its subject.
EMPTY_PREDICATES = """year quarter month week day half time period date total overall far today currently
    average number count please right last get make take go come see run"""
# A figure with one of these is of more than the one before it, or comes on top of it.
WIDENING_WORDS = table("total overall all altogether combined further another other more rest remaining")
# What joins two clauses of equal standing.
COORDINATING = table("and but while whilst whereas ; with")
# Words of plain reporting that can also name a thing that is measured.
ALSO_NOUNS = table("returns orders accounts leads shifts positions loads reports posts shows lines requests")
# Words of plain reporting that can also pick out another kind of the same thing.
ALSO_QUALIFIERS = table(
    """asking listed list main current working business booked requested returning closing short long large
    small big individual remaining"""
)
# "At least 5" is the answer to a question with one of these.
ASKING_FOR_A_LIMIT = table("minimum maximum min max limit cap threshold")
# "None since" follows some.
NO_MORE = table("after since further more")
GREETINGS = table("hi hello hey dear morning afternoon thanks")

# --- The other side
# Each line is two outcomes, of which every thing counted has one.
TWO_SIDES = """
    on time, on schedule, punctual, otd | late, delayed, overdue, missed
    passed, pass, succeeded, successful | failed, fail, failing
    open, opens, outstanding | closed, close, shut, resolved
    approved, accepted, granted | declined, rejected, denied, refused, turned down
    renewed, retained, stayed | churned, lapsed, cancelled, canceled
    completed, finished, watched to the end | abandoned, dropped out, drop out, gave up
    occupied, filled | vacant, empty
    attended, turned up, showed up | no show, no shows, missed
    won, win | lost
    in stock | out of stock
"""
# What may stand between a figure and its outcome.
BEFORE_AN_OUTCOME = table(
    "is are was were has have had been of the our arrived arrive ran run came", "of them", "of those"
)
# "..., and that is the total": the figure just given, what leads up to that, and the verb.
THAT_FIGURE = table("that this that's")
BEFORE_THAT_FIGURE = table(". ; and so")
CALLING = table("is was that's")
# After a count, these say what became of the things, not how far the count moved.
OUTCOMES = table("lost dropped declined added cut")
