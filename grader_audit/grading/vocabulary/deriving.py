"""Words that say what a derived figure or statement is derived from. Entries are as in `checking.py`."""

from grader_audit.grading.vocabulary.checking import table

# --- Any statement
# A statement with one of these is about another measure, unless the question has the word too.
OTHER_MEASURES = "rate ratio percent"

# --- Trends
# How the phrases for a comparison with the year before begin, and those for a shorter step ("month
# on month").
YEAR_ON_YEAR = ("year o", "last year", "year ago", "year earlier")

# --- Totals and averages
ROW_WORDS = "row result record entry item"
# A count after one of the first is of every row; after one of the second it may be of a wider population.
BEFORE_ALL_ROWS = table("all these across", "across all")
BEFORE_A_POPULATION = table("the of our your all across", "across all")
# An average of rates that is plainly their mean.
UNWEIGHTED = table("simple unweighted")

# --- Which rows are meant

# Words that pick a row by its place, besides the superlatives; those that count from the smallest, from
# the largest, and from the end of a ranking or of time.
PLACE_WORDS = table("latest earliest last final leader's")
BY_SIZE_UP = table(
    "lowest least fewest smallest minimum shortest fastest quickest quietest lightest cheapest trough"
)
BY_SIZE_DOWN = table(
    "highest most largest biggest greatest maximum peak longest slowest busiest heaviest priciest costliest"
)
FROM_THE_BACK = table("last latest final bottom worst weakest poorest laggard")
SECOND_PLACE = table("next", "runner up")
# A number after one of these counts rows: "the other three".
BEFORE_A_GROUP = table("the these those other next remaining final both all", "across all")
PLURAL_PRONOUNS = table("they them their they're these those both pair", "between them", "of them")
# With one of these a sentence may speak of the rows that it does not name.
LEAVING_OUT = table("without non else excluding outside beyond", "apart from", "other than", "aside from")
# What starts a clause, which may have a subject of its own.
CLAUSE_OPENERS = table(
    ", ; and but while whilst whereas which so because although though then or since when where with who",
    "followed by",
    "of which",
)
# What stands between a figure and the same thing in other terms: "$5M, or 40%".
APPOSING = table(", ( - or which is that's a an i e . equal equivalent to")
# Words for any whole, its parts and their standing, which do not change what is being measured.
GENERAL_NOUNS = """bill estate desk pie pot pool lot activity volume intake load workload traffic
    money category segment pair trio duo leader winner laggard outlier driver engine source contributor top
    end gap lead margin edge difference spread advantage pace rise level size scale peak low high trough
    front field pack ranking league list stretch run summer winter spring autumn hand extreme combination
    share mix earner asset demand quarterly monthly weekly annual daily figure balance base
    outcome turn series"""
# Words that stand where a noun can, without naming a thing.
NOT_NOUNS = """later latest sooner earlier earliest former latter anyone anything everyone everything someone
    nobody else little recent recently common enough gone frequent close closest near nearest bigger smaller
    larger adrift clear short shy further furthest farther apart away alone barely merely scarcely roughly
    practically virtually essentially effectively broadly marginally substantially significantly materially
    considerably noticeably sharply steadily consistently modest dramatic sizeable substantial marked obvious
    striking meaningful tight slim thin comfortable healthy similar identical equal equivalent comparable
    relative absolute overall double twice odd plus minus respective following preceding subsequent
    dominate responsible overspent underspent used drawn driven fallen grown risen"""

# "40% came from A".
BEFORE_A_SOURCE = table("from in at to by for")
# A share of one of these may be of more than the rows.
WIDER_WHOLES = (
    "company group business firm chain network portfolio organisation organization global worldwide"
)

# Measures that can be negative without being changes.
SIGNED_LEVELS = "profit margin income earnings revenue balance sales"

# Comparing words that need no object where there are only two to compare.
STANDING_ALONE = table("ahead leads led behind trails higher lower larger smaller bigger")

SINGULAR_PRONOUNS = table("it he she")
BEFORE_TWO_SIDES = table("between from separate separates separated separating")
EVERYWHERE = table("companywide", "company wide")
# A clause with one of these says what may happen or what mostly does, not what the rows show.
NOT_THIS_TIME = table("may might could should will usually normally usual historically")
# "The six months to May".
AFTER_A_WINDOW = table("to ending ended before until")
# Words after a figure that say what it measures.
MEASURE_OF_WORD = {
    **dict.fromkeys(("long", "longer", "shorter", "time", "sooner", "quicker"), "time"),
    **dict.fromkeys(("money", "dollars", "pounds", "euros", "cheaper", "expensive"), "money"),
}
# An opening between one of the first and one of the second says how the sentence's figures are reckoned.
# After one of `ALWAYS_A_BASIS`, even an everyday word ("per day") is a new basis.
ALWAYS_A_BASIS = table("per net gross seasonally")
BEFORE_A_BASIS = table("by per measured judged before after with on under seasonally", "net of", "gross of")
AFTER_A_BASIS = table(", the it it's that's we there")
# Levels that no row holds.
NORMS = table("trend normal record expectations forecast")
AGAINST_LAST_YEAR = table("yoy", "year on year", "year over year", "last year")
PERIODIC = table("daily weekly monthly")
MOVING_WINDOWS = table("trailing rolling moving")
# What follows one of these is what is left of some other amount.
REMAINING = table("leaves leaving")
NARROWING = table("that which who with without under")
GOING_ON = table("and but so because bringing")
AFTER_A_SPAN = table("apart", "between them")
# An average with one of these is not the mean of the rows.
WEIGHTING = table("weighted blended pooled")

# After a figure, these make it of several rows.
JOINTLY = table("together combined altogether collectively overall", "between them", "in all")
# "Twice as long" is about a time and "twice as much" about money, whatever the words around them.
MEASURE_OF_ADJECTIVE = {
    "long": "time",
    "fast": "time",
    "quickly": "time",
    "much": "money",
    "expensive": "money",
}

# A sentence that opens with one of these, straight after the rows, gives their total.
SUMMING_UP = frozenset(("that's", "that is", "that makes", "that comes to", "that gives", "so that's", "so"))
# "The combined total" is of the rows shown.
OF_THOSE_SHOWN = table("combined together these")
# A total with one of the first is of every row; so is one of gains and losses with one of the second.
OF_ALL_ROWS = table("altogether", "in total", "in all", "all told", "grand total")
NETTING = table("net overall")
