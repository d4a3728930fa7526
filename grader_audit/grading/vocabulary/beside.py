"""Words that tie the other figures of an answer to its one value. Entries are as in `checking.py`."""

from grader_audit.grading.vocabulary.checking import table

# Nouns that can stand for whatever was measured.
ANY_MEASURE = """volume stock spend spending output usage demand activity performance headcount balance base
    intake traffic pace growth rise fall drop increase decrease decline gap difference
    overspend underspend overshoot undershoot"""
# Words that say how a figure was reached, and not what it is.
OF_ARITHMETIC = "volume still extra additional sit compared beat miss exceed"
# A figure after one of these is a level, whatever moved; and after one of these, what a whole has left.
BEFORE_A_LEVEL = table("from", "short of", "clear of")
WHAT_IS_LEFT = table("remaining remainder other rest leaving leaves left")
GAP_NOUNS = table("overspend underspend overshoot undershoot")
# Nouns for a whole, whatever it is made of.
ANY_WHOLE = "total whole overall lot book base balance volume money spend sum bill fleet pot"
# A subject with one of these is more than the value.
OF_SEVERAL = table("combined together")
# A level after one of these is the subject's own: "May was higher, at 50".
BEFORE_OWN_LEVEL = table("at with on (")
# A comparison with one of these goes on from an earlier one, and so from its reference.
LIKEWISE = table("also too likewise similarly both all")
PAST_A_LIMIT = table("over outside")
SIDES = table("up down above below under inside within ahead behind short shy just a")
EITHER_SIDE = table("inside outside")
LIMITS = table("floor ceiling standard terms minimum maximum objective trigger requirement")
ENDS_OF_LINKS = ("under", "over", "outside", " than")
OF_PACE = table("faster quicker slower")
# With one of these, going up is going to a smaller number.
OF_RANK = ("rank", "league", "place", "position", "seed", "chart", "tier")
BACK_THEN = table("was were had ago last")
# What says where a subject stands, beside "is".
STANDING = table(
    """that's it's we're you're we've sits sit sat stands stand stood came comes come running ran runs
    finished ended closed landed leaves leaving left puts putting remains stays stayed been"""
)
# With one of these, a clause is of what may be, or of only some.
NOT_SAID_OF_IT = table("can could may might will should need needs some any anything many most or")
# What a level is set against after one of these is not in the answer.
IMAGINED = table("expected usual normal we you i planned feared hoped")
# A gap before one of these is measured from the level just given.
THAT_LEVEL = table("it that this them then there those these us overall")
# A verb that takes the level and then the gap: "beat 50 by 4".
OUTDOING = table("beat beats beating exceeded exceeds exceeding topped missed misses missing trailed trails")

# --- Averages
# With one of these, only some of a period's days count.
WORKED_DAYS = (
    "working",
    "business",
    "trading",
    "weekday",
    "open",
    "school",
    "operating",
    "weekend",
    "closed",
    "-day week",
    "sunday",
)
# With one of these, a year may be only partly over.
PART_OF_A_YEAR = ("so far", "to date", "ytd", "this year", "elapsed")
IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4, "year": 1}
ONLY_WHEN = table("while whilst when")
UP_TO = table("through thru until", "up to")
ANNUALISING = ("annualis", "annualiz", "run rate")

# --- Breakdowns
# What says that the parts which follow are all there are, and what says that they are not.
BREAKING_DOWN = table(
    """split splits breakdown breaks broken comprising comprises comprised consisting consists composed
    divided divides"""
)
SELECTING = table(
    """including includes include included main major key notable notably example examples e mostly mainly
    chiefly largely among amongst some such led drivers highlights alone selected partial"""
)
# Parts after one of these are not counted as the value is.
ANOTHER_BASIS = table("before after gross")
# After the last part, one of these brings in more.
AND_MORE = table("plus and with")
ALL_OF_THEM = table("all both")

# --- Workings and dates
# What brings in the two figures that give the value, and what stands before the second of them.
BEFORE_A_WORKING = table("from on across over", "based on")
BEFORE_A_BASE = table("from against", "out of")
# What makes a number of days the span between two dates.
AFTER_A_SPAN = table("after before later earlier from since ahead")
# An amount after one of these is a negative level, not a fall.
LOSING = table("lost loss losses deficit outflow outflows shortfall")
OURSELVES = table("we we're we've you you're you've")
