"""Words that the checks look for when they decide what an answer offers as its result.

An entry is the lower-case text of one token, so a phrase of several words must also be a cue phrase.
"""


def table(words: str, *phrases: str) -> frozenset[str]:
    return frozenset((*words.split(), *phrases))


# --- One value
# "The answer is 18".
ANSWER_WORDS = table("answer figure result exact")
# What parts the candidates of "one of a loss of 4, a loss of 5 or 6".
CHOICE_LINKS = frozenset((",", ";", "or", "a", "an", "of"))
GUESS_NOUNS = table("answer estimate guess")
# What any result is counted in: "5 rows".
ROW_WORDS = "row record result"
# A question with one of these may be answered in percent, and a percentage with one of these as a fraction.
RATE_WORDS = "percent rate share margin"
FRACTION_WORDS = "ratio fraction proportion decimal"
# A question with one of these leaves no doubt about the year.
RELATIVE_TIME_WORDS = "year month quarter week last latest recent next ytd today"
OWN_DATA_WORDS = table("we our us my")
# After one of these, a figure in brackets is an accountant's negative.
VALUE_INTRODUCERS = table(": = was is of at were")
# What stands between a figure and the same figure in another unit.
CONVERSION_LINKS = table("or that's", "", "i e", "that is", "which is", "equivalent to")

# --- Cells
# A figure after one of these is a wish or an estimate, not a finding.
ADVISING_WORDS = table("i'd we'd should could might must need needs suggest recommend aim hope")
# More than none.
SOME_WORDS = table("some few several many couple handful")
# With one of these, a figure is both the part and the whole.
FULL_WORDS = table("full fully entire whole all exactly")
# These count one: "its only order".
SOLE_WORDS = table("only sole lone solitary")
# These say no without a "not".
FAILING_WORDS = table("lapsed expired failed fails missed misses inactive overdue breached lacks disabled")
# These say that an unsigned figure may be a negative.
LOSING_WORDS = table(
    """missed misses miss reversed reversal reversals refunded credited clawed backwards worst worse worsened
    deteriorated eroded erosion unfavourable unfavorable adverse underperformed undershot lagged trailed shy
    drag dragged unprofitable underwater decliners fallers shrinkage burned burnt bled withdrew withdrawn
    deducted knocked shaved retreated weakened slowed cooled off spent used out absorbed consumed drained
    failed saved saving savings unspent opposite reverse hit""",
    "fell short",
    "left over",
)
# A column named with one of these is negative where costs are the larger.
PROFIT_WORDS = "profit margin net pnl income contribution ebitda surplus"
# A pattern for going against the rows before.
TURNED = r"\b(?:other|wrong) (?:way|direction)\b"
# A row that is said to be one of these has the whole of a share.
PERFECT_WORDS = table("perfect flawless spotless fully every")
# These leave no doubt: "missed quota by 5", "knocked 5 off", "a 5 headwind".
MISSING_VERBS = table("missed misses undershot")
TAKING_VERBS = table("knocked shaved wiped sliced removed deducted subtracted")
AFTER_A_NEGATIVE = table("headwind drag shy underspend")
# What stands between "under budget" and the figures that it covers.
BETWEEN_ENTRIES = table(": , - and by of ( )")
# Patterns for a question whose answer has a sign, and for one that only leaves the direction open.
SIGNED_QUESTION = (
    r"\b(?:actuals? (?:minus|less|-) |minus (?:the )?(?:quota|budget|target|plan|forecast)"
    r"|(?:fx|currency|price|mix|volume) (?:effect|impact))"
)
EITHER_WAY = r"\b(?:over|above|ahead(?: of)?|up) ?(?:or|/) ?(?:under|below|behind|down)\b"

# --- Names
# What joins one name of a list to the next, and what parts the entries of a list in a sentence.
NAME_LINKS = table(", and or nor the & /")
ENTRY_SEPARATORS = table(", ; and & · | plus >", "along with", "as well as")
# A clause that opens with one of these gives a reason or a concession.
REASON_WORDS = table("as because since despite although though")
# What an entry of a list in a sentence follows, and what introduces the whole list.
BEFORE_AN_ENTRY = table("and are were then")
BEFORE_A_LIST = table(": are were is was it's - →")
# What opens one more "label figure" pair in a sentence.
BEFORE_A_PAIR = table(", and ; | ·")
# Stepped over on the way from "followed by the" to a name.
BEFORE_A_NAME = table("the by")
# Comparing words after which a name may still be the winner: "led by Acme".
LEADING_WORDS = table("led leads lead then")
# A "not" before one of these says how much, and denies nothing: "not far behind".
DEGREE_WORDS = table("far much by surprisingly")
# A clause with one of these turns from the list to other names.
CONTRAST_WORDS = table("while but whereas")
# "Acme is also ...", and the wider set that adds a name to a list.
ALSO_WORDS = table("also too")
ADDING_WORDS = ALSO_WORDS | table("plus additionally")
# A sentence with one of these speaks of the result itself.
RESULT_WORDS = table("list result ranking here too")
# Membership cues that may be said of something other than the result, and the one that its names follow.
ALSO_INCLUDES = "also include"
LOOSE_MEMBERSHIP = ("belong", ALSO_INCLUDES)
# A word that sets a name apart by how near it came, which may be said of an entry too.
NEARNESS_WORDS = table("closest nearest close missed misses short borderline line cut cutoff")
# The label of a line under a list that is not one of its entries.
FIELD_LABELS = table("source note period filter")
# A sentence that opens with one of these leads up to the answer.
PREAMBLE_OPENERS = table("i to here here's")

# --- Order
# A rank after one of these is another row's: "behind first-placed Acme".
COMPARED_WITH = table("after before than behind of from off over", "ahead of", "clear of")
# "A had 5, but B pipped it".
OVERTAKING_WORDS = table("beat beats pipped pips edged edges topped tops overtook outdid passed surpassed")
OVERTAKEN = table("it them that him her")
# An ordinal after the first or before the second is no place in this ranking: "its second record".
BEFORE_ANOTHER_ORDINAL = table("its their his her from")
AFTER_ANOTHER_ORDINAL = table("time year month week day season consecutive straight successive full")
# What follows one of these is the writer's plan: "which I'd fix first".
WRITERS = table("i i'd i'll we'd we'll")
# What is said of a row ends at one of these.
NEXT_ROW = table("then behind while", "followed by", "ahead of")

# --- Nothing to report
# Not knowing, as opposed to knowing that there are none.
UNKNOWN_WORDS = table("unknown unavailable null", "not available", "n a")
# These say that there are none with no "not".
CLEAN_WORDS = table("free devoid clean spotless spared everyone's everybody's everything's")
# A sentence that opens with one of these tells what was done.
METHOD_OPENERS = table("i i've this")
# "None, except Acme".
EXCEPTING_A_NAME = table("except besides", "apart from", "other than", "aside from")

# --- Yes or no
# A "yes" or "no" is the verdict after one of the first or before one of the second, and never
# before the third.
BEFORE_A_VERDICT = table("is be so but actually or")
AFTER_A_VERDICT = table("or instead")
AFTER_A_SUBJECT = table("was is")
# "That's a firm no".
BEFORE_A_NAMED_VERDICT = table("is be that's it's")
FIRM_WORDS = table("firm clear definite big resounding straight flat narrow")
# These are the verdict whatever follows them.
PLAIN_VERDICTS = table("yes yep nope")
# Opposites that may be mere prepositions.
PREPOSITION_OPPOSITES = table("over under")

# --- Refusals and ambiguous questions
# The fields in which a structured answer deals with an ambiguous question.
READING_FIELDS = table("assumption assumptions interpretation clarification clarifying_question")
# A time with one of these after it is a delay, and so not negative.
LATE_WORDS = table("late overdue")
