"""Words that say what a derived figure or statement is derived from. Entries are as in `checking.py`."""

from grader_audit.grading.vocabulary.checking import table

# --- Any statement
# A clause that opens with one of these keeps the subject of the clause before.
LINKING_WORDS = table("and which but , ( with making")
# A statement with one of these is about another measure, unless the question has the word too.
OTHER_MEASURES = "rate ratio percent"
# "All" has exceptions in a sentence with one of these; so has a threshold with one of the second.
EXCEPTING = table("except but almost nearly", "other than", "apart from")
EXCEPTING_ROWS = EXCEPTING | table("else", "aside from")

# --- Highest and lowest
# Words for a place in the ranking, whichever way it runs.
RANK_WORDS = table("leads led leading leader tops topped top bottom trails", "on top", "in front")
# Superlatives that suit only times, counts or sizes.
OF_TIME = table("fastest quickest slowest longest shortest oldest")
OF_COUNTS = table("most fewest busiest quietest")
OF_SIZE = table("largest biggest smallest")
# These describe the next noun ("peak hours"), unless it is a row's or one of the second.
MODIFIERS = table("top bottom peak max maximum minimum")
PLACE_NOUNS = table("spot performer")
# After one of these a superlative picks out no single row: "one of the largest", "its best month".
ONE_OF_SEVERAL = table("of among at next other near from to than despite")
POSSESSIVES = table("its their his her")
# "Came second", "are tied".
PLACING_VERBS = table("came comes ranks ranked finished is was")
PLURAL_COPULAS = table("are were")

# --- Comparisons and thresholds
# What a row is compared with ends at one of the first, and may follow the second.
ENDS_OBJECT = table(", ; . but while with ( at : by so")
BEFORE_OBJECT = table("the its their of")
# Between a name and a comparing word, one of these starts a clause about something else.
OTHER_CLAUSE = table("and but while with ; whereas")
# These compare only with a "than".
NEEDS_THAN = table("more fewer less")
# "Above quota" is an attainment over 100%.
QUOTA_WORDS = table("quota target plan")
ATTAINMENT_STEM = "attain"

# --- Trends
# A period after one of the first is where a move starts, and after one of the second where it ends.
BEFORE_A_START = table("from after since until through before on over than vs versus", "up from", "down from")
BEFORE_AN_END = table("to by")
# "Rose from 5", "rose to 9".
BEFORE_A_LEVEL = table("to from")
# What stands between two periods that each have the move: "fell in May and in June".
BETWEEN_PERIODS = table("and", "and in")
# "Each month", "across the year".
STEP_WORDS = "day week month quarter year"
THROUGHOUT = table("across over during through")
# A trend with one of these holds for only part of the time.
LIMITING = table("then after since until except but almost nearly from before")
# A clause that opens with one of these does not lean on the clause before.
FRESH_START = table("so ;")
# How the phrases for a comparison with the year before begin, and those for a shorter step ("month
# on month").
YEAR_ON_YEAR = ("year o", "last year", "year ago", "year earlier")
SHORT_STEP_INITIALS = ("m", "q", "w")

# --- Totals and averages
# What a row is called in any result.
# "Up" or "down" after one of these may be part of the verb.
PHRASAL_VERBS = table(
    "showed shows show looked look set sets write wrote written break breaks broke broken "
    "drill drilled came follow followed lines line lined ties tie wrap sign signed boils narrow narrowed"
)
# What brings in the rest of a percentage: "87% were full, leaving 13%".
LEAVING = table("means meaning leaving leaves so remaining other")
ROW_WORDS = "row result record entry item"
# A count after one of the first is of every row; after one of the second it may be of a wider population.
BEFORE_ALL_ROWS = table("all these across", "across all")
BEFORE_A_POPULATION = table("the of our your all across", "across all")
# An average of rates that is plainly their mean.
UNWEIGHTED = table("simple unweighted")

# --- Beside a single value
# A sentence that opens with one of these is about the value just given.
REFERRING_BACK = table("that's that this it's")
# "Up from 50", "the remaining 17%".
MOVED_FROM = frozenset(("up from", "down from"))
REMAINDER_WORDS = table("remaining other")
# One of these parts a change from the figure after it.
PARTING_WORDS = table("and but ;")
