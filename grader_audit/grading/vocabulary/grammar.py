"""Small classes of words that show how a sentence is built around a figure or a name."""


def _words(listing: str) -> frozenset[str]:
    """`_` joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in listing.split())


# --- Sentences
# Abbreviations that are never a sentence's last word, though they have a capital, and those of "number".
LONG_TITLES = _words("mrs prof")
NUMBER_ABBREVIATIONS = _words("no nos rs ksh kr")
# What joins a label to its value.
LABEL_ENDS = _words(": =")
COPULAS = _words("is was are were")
INDEFINITE_ARTICLES = _words("a an")
# A clause that opens with one of these is about the clause before.
RELATIVE_OPENERS = _words("with which who")
# "Actually" corrects after one of the first, and "wait" before one of the second.
BEFORE_CORRECTION = _words("no but oh it's")
AFTER_CORRECTION = _words("no that's i")
# One word that corrects wherever it stands, and those that do whenever they open a clause.
# Not in "to make that clear", "a hold on payments" or "by active I mean".
CORRECTS_AFTER_A_PAUSE = frozenset(("make that", "hold on", "hang on", "i mean", "ignore that"))
CORRECTS_ANYWHERE = _words("oops")
CORRECTS_AT_OPENING = _words("actually corrected")
# "That isn't right".
VERDICT_VERBS = _words("is was isn't wasn't")
RIGHT_WORDS = _words("right correct accurate")

# --- Names
# What stands between the names of a list; the conjunctions close it.
CONJUNCTIONS = _words("and & / + plus or nor")
NAME_LINKS = CONJUNCTIONS | _words(", the both as_well_as")
# What stands between two figures that are given side by side, and between the members of any run.
PAIR_LINKS = _words("and vs versus to →")
RUN_LINKS = NAME_LINKS | PAIR_LINKS | {";"}
RUN_ENDS = _words("each apiece respectively")
# "7 to 5", "7 against 5".
SCORE_LINKS = _words("to vs versus against")
# "Oslo to Lima".
ROUTE_LINKS = _words("to →")
# "APAC led, with $5M", and "With $5M, APAC led".
FIGURE_OPENERS = _words("with at")
# "Next, on 5, comes APAC".
INVERTING_VERBS = COPULAS | _words("comes come came sits stands")
# As the end of a name, one of these may also be a region of its own.
COMPASS_WORDS = _words("north south east west central")
# A capitalised word after one of these is a time: "after Easter".
BEFORE_OCCASION = _words("after before during since until around")
# A title before a name does not make it another name.
HONORIFICS = _words("dr drs mr ms mrs messrs prof professor professors doctor doctors")
# What may stand between the capitalised words of one name.
NAME_PARTICLES = "upon under de del da la van von am".split()
# After "A" or "I", these show that it is a name.
AFTER_LETTER_NAME = "and or is was has had with at leads".split()
# Endings that leave a word the same word: "Clinical", "Clinic".
WORD_ENDINGS = _words("e al ate ed ing ion ation y ily ic ical ly ment") | {""}
# A number beside one of these names a row: "5 stars".
ROW_NUMBER_NOUNS = "star"
# Headers of a column of ranks.
RANK_HEADERS = _words("rank ranking position pos place no no_.")

# With one of these a name takes the figure of the name before it.
LIKEWISE = _words(
    "likewise too matching matched matches equalled identical stayed held remained unchanged flat no_change"
)

# --- Figures
# Words that stand before a figure without saying what it is.
SOFTENERS = _words(
    "just only nearly almost some another further a an the about around roughly approximately exactly ≈ ~"
)
# "Six figures" is a size, not a count.
SIZE_CLASSES = _words("figures digits decimal decimals")
# "5 or so".
ROUNDED_AFTER = _words("rounded or_so ish")
# A small number after one of these is part of the subject: "these three".
BEFORE_GROUP_SIZE = _words("these those the all across_all top bottom other")
# "one" is a pronoun after the first, and a count after the second.
BEFORE_PRONOUN_ONE = _words("the this that each which any")
BEFORE_COUNT_ONE = _words(": only just exactly is was has had with at")
# "spread over 5 sites" sets no bound.
SPREADING_VERBS = _words("spread split averaged")
# "85 or better".
OPEN_ENDS = _words("more less fewer higher lower better worse above below over under")
# Bounds that allow the figure itself.
INCLUSIVE_BOUNDS = _words("within over cleared passed")
# What brings in the whole after a part: "5 of 20".
BEFORE_BASE = _words("of from / over")
OWNERS = _words("our your their its those these")
# Words that are part of the value after them.
SIGN_WORDS = _words("minus negative")
# "came to 5" gives a value, unlike "rose to 5".
AMOUNTING_VERBS = _words("came comes amounted amounts")
# After these a figure is a level, whatever rose or fell earlier in the clause.
BEFORE_LEVEL = _words("at with was is")
NEGATIVE_NOUNS = _words("lost loss losses outflow outflows deficit deficits shortfall shortfalls")
# A figure straight after one of these is no loss, whatever was lost earlier in the sentence.
EARNING_VERBS = _words("made making earned earning cleared")
# After one of these a figure may go the other way.
TURNING_WORDS = _words("but while whereas whilst though although against vs versus")
# "a gap of 5", "the gap is 5".
GAP_WORDS = "gap difference spread margin apart separate lead"
AFTER_GAP_SIZE = _words("between back later clear shy off")
BEFORE_GAP_SIZE = _words("of is was : =")
# Arithmetic, in signs and by the beginnings of its verbs.
OPERATORS = _words("+ - × / ÷ x")
EQUALS_SIGNS = _words("= ≈")
OPERATOR_VERBS = ("multipl", "divid")
# Labels whose number may have a point: "version 2.1".
DOTTED_LABELS = _words("version section step")
# "top-5" is no product code.
NOT_CODES = _words("top bottom")
# "double-digit" and "double-counted" are no multiples.
AFTER_IDIOMATIC_MULTIPLE = "digit figure count check book bill charg".split()
# Units too ambiguous to be taken from a heading, and those that in a label name a period.
AMBIGUOUS_UNITS = _words("x × times p d point pc fold")
PERIOD_UNITS = _words("day week month year hour second mo yr min")

# --- Periods
# "Jan-Jun", "April to June".
TIGHT_RANGE_LINKS = _words("- through thru")
RANGE_LINKS = TIGHT_RANGE_LINKS | _words("to until")
# "the quarter ended June 30".
BEFORE_END_DATE = _words("ended ending as_of")
# After one of these, "May 6" is a day even where months name the rows.
BEFORE_DAY = _words("on of through until to by from between since")
# "the previous month", and what a period of so many months is called.
STEPS_BACK = _words("last previous prior")
STEPS_FORWARD = _words("following next later")
PERIOD_NOUNS = {1: "month", 3: "quarter", 12: "year"}
# "The total was 2026" gives a value, not a year.
BEFORE_VALUE = _words(": was were is")
# "fall" is the season after one of these.
BEFORE_SEASON = _words("in last this for")

# --- Questions and column names
# What introduces the thing counted, and what ends it: "how many demos did we run".
COUNTING_PHRASES = ("how many", "number of", "# of", "count of", "no. of", "#")
AFTER_COUNTED = "did do does are is were was have has in on for by at".split()
# "budget minus actual".
BUDGET_WORDS = "budget plan target forecast".split()
# Words in a column's name that do not say what its rows, or its values, are.
IDENTIFIER_WORDS = "id name code"
UNIT_SUFFIXES = "usd eur gbp cents id"
# In a question about one of these, "cost" is another quantity and not just a word for money.
INCOME_WORDS = "revenue profit margin"
