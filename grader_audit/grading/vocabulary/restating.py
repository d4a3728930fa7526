"""Words of a statement that says again, or unsays, what a question asks."""

from itertools import product

from grader_audit.grading.vocabulary.checking import table

# Words that add nothing to a statement, unlike "at the start" or "briefly".
EMPTY_WORDS = """actually really fact indeed clearly comfortably narrowly slightly well easily simply exactly
    already currently today finish end stay remain stand come go get make run log hold show list name give
    tell without want need know find record whole overall single"""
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
OTHER_TIMES = table("until till formerly originally", "used to")
THE_PERIOD_AFTER = tuple([period, "after"] for period in ("day", "week", "month", "quarter", "year"))
SETTING_ANOTHER_SCENE = (["after", "that"], *(["had", subject] for subject in ("it", "they", "he", "she")))
# Replies that are mere pleasantries if anything else answers the question.
AGREEING = table(
    "absolutely certainly definitely exactly right affirmative",
    "of course",
    "you bet",
    "very much so",
    "afraid so",
    "sure",
    "sure does",
    "sure is",
    "sure did",
)
# "Sadly yes".
FEELINGS = table("unfortunately sadly regrettably happily thankfully fortunately luckily apparently")
DISAGREEING = table(
    "never hardly not",
    "not at all",
    "not really",
    "no way",
    "not even close",
    "far from it",
    "quite the opposite",
    "the opposite",
    "the other way round",
    "it's the other way round",
    "it's the other way around",
)
# The row that comes nearest to a limit.
NEAREST_WORDS = table("closest nearest worst")
# What may stand between "the largest" and its size.
RECORD_WORDS = table("file books catalogue register context reference comparison rear")
# After a row that seems to pass the test, or before it, one of these says why it does not count.
EXCUSING_WORDS = table("but though although however outside excluded only")
SETTING_ASIDE = table("before until outside excluded exempt although though", "left out")
# A sentence that opens with one of these goes on about the same row.
POINTING_BACK = table("it it's that that's this they however but")
# These deny a thing of every row.
OF_THEM_ALL = table("none neither nor nobody nobody's nothing", "no one", "not one")
# "None, just Acme" and "all but Acme".
SINGLING_OUT = table("just only but bar save")
# "No orders at all".
AT_ALL = table("nothing all single", "all in", "not a single")
# With one of these, "all" is not all of the rows.
NOT_ALL = table("except bar save", "apart from", "other than", "aside from", "in all", "all in")
# With one of these, an account of the method goes on to its result.
FINDING_WORDS = table("found find got see returned came there")
# Words for the question's limit.
THE_LIMIT = table("threshold line bar mark limit cutoff that", "cut off")
CROSSING_WORDS = table("crossed crosses breached breaches")
# "Over the month" is all of the period that was asked about.
WHOLE_PERIODS = table("month quarter year")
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
FOUND_NOTHING = (
    r"dr[ae]wn? a blank|c[ao]me (?:back|up) (?:blank|dry)",
    r"(?:list|result|result set) (?:is|was|c[ao]mes? back) empty",
    r"up.to.date\b|in date\b|each (?:is|was|has)\b",
)

# A foreign word after one of these narrows a statement: "over budget on travel".
NARROWING_WORDS = table("on for in")

# A question with one of these before a figure asks whether it was reached.
REACHING_WORDS = table("clear hit reach beat pass top make meet break")
MEETING_WORDS = REACHING_WORDS - {"top", "break"}
# A yes that only says by how much.
NARROWLY = table(
    "barely narrowly comfortably easily just", "only just", "just about", "not by much", "by a mile"
)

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
        overshot overran outsold outside | under below less lower fewer smaller within behind inside \
        underspent trailed lagged
    up rise rose risen grow grew grown increase increased improve improved gain gained climbed \
        | down fall fell fallen drop dropped decline declined decrease decreased shrank worsened slipped
    profitable profit positive surplus black | unprofitable loss lost lose losing negative deficit red
    adverse adversely unfavourable unfavourably unfavorable unfavorably \
        | favourable favourably favorable favorably
    open unresolved outstanding pending unpaid | closed resolved settled paid reconciled fixed repaired
    active valid current | inactive expired lapsed cancelled canceled churned terminated
    overdue arrears | paid settled
    hold held detained blocked | released
    include includes included | exclude excludes excluded
    failed fail failure failures | succeeded successful successfully
    late overdue delayed breach breached | early punctual
    before earlier | after later
    faster quicker shorter cheaper | slower longer dearer
"""

HELD_UNDER = table("covered insured allowed permitted included registered filed listed eligible required")

# A reply that opens with one of these is about the question's subject.
THIRD_PERSONS = table("it it's its she she's her he he's his they they're they've their")

OTHERS = table("other others else elsewhere", "everyone else", "everybody else", "everything else")

GIVING_A_REASON = table("since because")

# --- NULL
# These have a value, though they say that there is no change in it.
NO_CHANGE = table("flat unchanged")
# A "no" or "not" before one of these denies no value.
AFTER_AN_IDLE_NO = table("other further far only just")
# The value is yet to come.
AWAITING = table("awaiting awaited lack lacks unset")
STILL_TO_COME = AWAITING | table("still vacant ongoing")
# These look like "unassigned", but leave nothing undone.
NOT_UNDONE = NO_CHANGE | table("united unified unlimited uncapped unexpected")

# --- Clauses
# What may come before the subject of a clause.
CLAUSE_OPENERS = table(
    "as given that unlike i'm afraid unfortunately sadly only just even yet for context also"
)
# Subjects that stand for whatever was asked about.
GENERAL_SUBJECTS = table(
    "result figure total number answer team company month quarter year one's we're we've"
)
# What opens a clause that sums up.
SUMMING_UP = (["so", "the"], ["given", "that"])
# These deny only what follows them.
CONTRASTING = table("", "rather than", "instead of")
# These stand for the name before them.
RELATIVES = table("which who whose where")
# What a sentence says before one of these does not cover what follows it.
FRESH_STARTS = table("but ; while whereas though although")
# A clause with one of these tells what may be, and so do those that follow one of the second.
UNREAL_WORDS = table(
    "will won't would wouldn't could should may might must be if unless whether why how expect expected",
    "forecast", "projected", "promised to", "on track", "on pace",
    "expected to", "due to", "could be", "may be", "might be",
)  # fmt: skip
SUPPOSING = table("if unless assuming excluding", "had we")
# A clause with one of these is about now.
PRESENT_WORDS = table("is are it's isn't aren't has have does doesn't still now currently today remains")
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
# A clause with one of these holds only in part, or at times.
QUALIFYING_WORDS = table(
    "usually normally often sometimes briefly nearly almost some most first only stretch"
)
# After one of these comes another instance than the one asked about: "last renewed".
ORDERING_WORDS = table("once before when last nearest closest next previous")
# With one of these, a thing is only wanted.
INTENDING_WORDS = table(
    """apply applied applying seek seeking sought request requested asked need needs want wants plan plans
    planning considering getting working towards expects hopes aims use uses refers from"""
)
# A question with one of these is answered by "higher" or "lower" too.
MOVING_WORDS = table("up down rise rose grow grew increase fall fell drop decline decrease")
# What a figure is "on" or "over" when it has met it.
TARGETS = table("target quota goal plan line bar")
# A question with one of these is answered by a single instance.
HAVING_WORDS = table("any anything have")
# These say with no "not" that a thing is over, or has yet to happen.
UNDOING_WORDS = table(
    """ended expired lapsed withdrawn discontinued cancelled canceled revoked suspended terminated stopped
    excluded removed missed dropped lost declined rejected refused failed short lacks lacking pending awaiting
    awaited waiting unsigned unconfirmed undecided outstanding incomplete unfinished""",
    "out of", "short of", "falls short", "fell short",
)  # fmt: skip
# These add nothing to a denial: "it decided not to renew".
LEAVING_UNDONE = UNDOING_WORDS | table("decided chose chosen opted elected")
# "I compared it with the budget" tells what was done, not what was found.
METHOD_VERBS = table(
    "compared added summed filtered counted totalled totaled joined checked looked pulled took treated need"
    " searched reviewed queried"
)
# What ends in one of these does not hold: "the flag is off".
UNDOING_ENDINGS = frozenset(
    (
        *product(("is", "it's", "was", "switched", "turned"), ("off", "disabled", "unticked")),
        ("without", "one"),
        ("without", "it"),
        ("to", "false"),
    )
)
# "I checked the list, which shows ...".
LINKING_VERBS = table("shows lists says comes includes")
# Where the question is whether something is "still" so, these say that it is over.
LEAVING_WORDS = table("resigned retired quit departed former termination")
# A denial before one of these only reassures.
REASSURING_WORDS = table("need extra additional problem worries stopping")
# "It ran out", unlike "I worked it out".
BEFORE_OUT = table("ran run sold is are we're")
# A question with one of these is answered by a bare count.
ANY_WORDS = table("any anything anyone ever")
ONE_OF_THEM = (["one", "of them"], ["among", "them"], ["one", "of those"], ["that", "list"])
# What the subject is set against follows one of these.
BEFORE_A_RIVAL = table("than beat outsell outperform")

# --- Figures that settle a question
# What a question with one of these asks is whether a figure is the smaller, or the larger.
ASKING_FOR_LESS = table(
    "under below less fewer lower within inside miss missed fall fell drop decline shrink loss lose down"
)
ASKING_FOR_MORE = table(
    "over above more higher greater exceed exceeded least up grow grew rise rose increase profit profitable"
)
# A target for one of these is met from below.
KEPT_LOW = "budget cost time wait sla limit cap deadline emission"
# A figure with one of these is not one row's.
AGGREGATE_WORDS = table("group company chain portfolio fleet network industry we our")
