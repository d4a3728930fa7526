"""Words of statements about a table's rows. Entries are as in `checking.py`."""

from typing import Literal, NamedTuple

from grader_audit.grading.vocabulary.checking import table
from grader_audit.grading.vocabulary.cues import phrases

# What a word orders the rows by: any figure, how much there is, how big the row is, how long it takes...
Scale = Literal[
    "level", "amount", "size", "length", "speed", "bustle", "price", "place", "merit", "strength", "date",
    "age",
]  # fmt: skip


class Degree(NamedTuple):
    scale: Scale
    # 1 for a word of the scale's first list, -1 for one of its second.
    side: int


def _listed(listing: str) -> frozenset[str]:
    return frozenset(" ".join(words) for words in phrases(listing))


def _degrees(**scales: tuple[str, str]) -> dict[str, Degree]:
    return {
        word: Degree(scale, side)  # type: ignore[arg-type]
        for scale, ends in scales.items()
        for side, listing in zip((1, -1), ends, strict=True)
        for word in _listed(listing)
    }


SUPERLATIVES = _degrees(
    level=(
        "highest/greatest/peak/peaked/peaks/peaking/maximum/high/steepest/sharpest/deepest, high point",
        "lowest/minimum/low/trough/bottomed, low point",
    ),
    amount=("most/heaviest/dominates/dominated/commonest", "least/fewest/lightest/rarest"),
    size=("largest/biggest", "smallest"),
    length=("longest", "shortest"),
    speed=("fastest/quickest", "slowest"),
    bustle=("busiest", "quietest"),
    price=("priciest/costliest/dearest, most expensive", "cheapest, least expensive"),
    place=(
        "top/tops/topped/leads/led/lead/leading/leader, in front, on top",
        """bottom/trails/trailed/trailing, last place, comes/came/ranks/ranked/finished last,
        brings/bringing up the rear""",
    ),
    merit=("best/winner/healthiest", "worst/poorest/laggard"),
    strength=("strongest", "weakest/softest"),
    date=("latest/last", "earliest/soonest/first"),
    age=("newest/youngest", "oldest"),
)
_ABOVE = "above/exceeds/exceeded/exceed/exceeding/surpasses/surpassed"
_BELOW = "below, fall/falls/fell short, short of"
_OUTDOING = (
    "outnumber/outnumbers/outnumbered/outweigh/outweighs/outweighed/outspent/outspends/outsold/outsells"
    "/outproduced/outearned/outscored"
)
_BEATING = """beat/beats/beating/edged/edges/edging/outpaced/overtook/overtaking/overtakes, ahead/clear of,
    edged/edges/edging out"""
_TRAILING = "behind/trails/trailed/trailing/lags/lagged/lagging"
COMPARATIVES = _degrees(
    level=(f"higher/greater, higher/greater than, {_ABOVE}", f"lower, lower than, {_BELOW}"),
    amount=(f"more/heavier, more than, {_OUTDOING}", "less/fewer/lighter, less/fewer than"),
    size=("larger/bigger", "smaller"),
    length=("longer, longer than", "shorter, shorter than"),
    speed=("faster/quicker", "slower"),
    bustle=("busier", "quieter"),
    price=("dearer/pricier/costlier", "cheaper"),
    place=(f"ahead/leads/led/edge/outranks/outranked, {_BEATING}", _TRAILING),
    merit=("better/outperformed/outperforms", "worse"),
    strength=("stronger", "weaker"),
    date=("later", "earlier/sooner"),
    age=("newer/younger", "older"),
)
# These compare only where a name follows.
IN_TIME = _degrees(date=("after", "before"))
# "Most" and "more" take their sense from one of these after them.
AFTER_MOST: dict[str, Scale] = {
    **dict.fromkeys(table("common commonly frequent frequently often popular used cited numerous"), "bustle"),
    **dict.fromkeys(("expensive", "costly"), "price"),
    **dict.fromkeys(("recent", "recently"), "date"),
}
# After one of these, "highest" is a place in a ranking.
RANKING_VERBS = table("rank ranks ranked score scores scored rates rated placed")
NEUTRAL_WORDS = table("perform performs performed performing fared fares rated").union(AFTER_MOST)

# --- What is measured
# Measures of which more is better, and less, besides those of `words.py`.
GOOD_THINGS = """score accept complete completion renewal recovery accuracy availability nps fill attendance
    pass success engagement adoption coverage efficiency productivity income signup billed sell"""
BAD_THINGS = "incident accident outage fault injury reject deny fraud backlog arrears dropout absence"
# Measures that are good or bad only as a phrase.
GOOD_RATE, BAD_COUNT = r"\bon[- ]time (?:%|rate|perc|deliver|perf)", r"\bno[- ]shows?\b"
RATINGS = table("rating ratings rated")
# Dates of these make a row old or new, and so does a length of time of these.
BEGINNINGS = "open start join commission launch release found hire build install establish create age oldest"
# Rows of these kinds have no size but their figure, unlike a branch or a client.
KINDS = """category cause reason item line share source contributor driver component part type bucket group
    slice chunk piece portion channel segment"""
# With one of the first, or in a part opened by one of the second, size is what the row is known for.
KNOWN_FOR = table("our your also its their")
REASONS = table("because since as despite although though")
COUNT_WORDS = "volume count number"
PRICE_WORDS = "price cost fee charge rent premium"
RATE_WORDS = "rate ratio percent proportion share"
# "The best conversion rate" is one column over the other, whatever they are called.
CONVERTING = table("convert converts converted")
ANY_RATE = CONVERTING | table("rate ratio conversion success hit")
# What an answer may call the measure of a question that has one of the words after it.
SAME_MEASURES = {
    "use usage consumption": "use usage consumption consume kwh mwh",
    "people": "passenger visitor patient employee staff headcount hire member guest student applicant",
    "output production": "output production produce",
    "attendance turnout footfall": "attendance attend footfall visitor visit",
    "ridership": "passenger rider journey",
}
# These are another measure in a key that holds no money.
OF_MONEY = table("bill money")
# Words for the gap between a column and its budget, with the side of it that they mean.
BUDGET_GAPS = {"overspend": (1,), "overrun": (1,), "underspend": (-1,), "variance": (1, -1)}
# "The gap narrowed" and "the largest beat" are about something worked out from the rows.
WORKED_OUT_NOUNS = "gap margin difference spread pace beat miss swing variance lead addition"
# Words that put the rows on another footing, or speak of other times.
OTHER_FOOTING = _listed(
    """relative/relatively/proportionally/proportionately/proportion/usually/normally/historically,
    traditionally/tends/tend/always/seem/seems/look/looks/appear/appears/probably/likely/may/might/could,
    should/will/naturally/once, relative to"""
)
# Words that say that another measure orders the rows otherwise.
TURNING = table("reversed reverses reverse different differently opposite flips flipped basis instead story")
# What leads up to the figure that a statement rests on.
BEFORE_A_QUOTE = table("at with on of to was is")

# --- The parts of a sentence
PART_OPENERS = table(
    ", ; : | · and but while whilst whereas which who whose where when so because although though then with "
    "despite since making leaving meaning however yet if unless",
    "followed by",
    "of which",
)
# A part that opens with one of the first, and has no subject, keeps that of the part before; with one of
# the second it describes what stands just before it.
LINKS = table("and but then yet before after while though although despite so")
DESCRIBING = table(", ( - : which who making with")
COPULAS = table("is was are were be being been remains remained it's that's")
PRONOUNS = table("it it's its he she he's she's his her they they're their")
OTHER_SUBJECTS = table("i i'd i've i'm we we'd we've you you'd there there's nobody nothing")
# A name after one of these is what the subject is set against, or set apart from.
BEFORE_AN_OBJECT = table(
    "than after from of off to since except besides outside despite unlike among like between"
)
EACH = _listed(
    "both/all/each/every/everywhere/everyone/everybody/consistently, each of, "
    "every/each month/quarter/year, across the board"
)
# "All" has exceptions in a sentence with one of these, and the first are followed by them.
EXCEPTING_NAMES = table("except bar", "apart from", "other than", "aside from")
EXCEPTING = EXCEPTING_NAMES | table("but almost nearly else")

# --- Highest and lowest
# A name after one of the first is the one picked: "the peak came in May". "To" needs one of the second.
BEFORE_THE_PICK = COPULAS | table("in at by from to for on during")
BEFORE_TO = table("belongs belonged went goes came comes coming was is were are")
# What follows a superlative and leaves some rows out of the running.
NARROWING = EXCEPTING_NAMES | _listed(
    "after/behind/among/amongst/since/until/outside/besides/barring/else/there, of these/those/them"
)
# These narrow only if some of the rows have just been picked out.
POINTING_BACK = _listed("of these/those/them")
# After one of the first a superlative picks out no row; after one of the second it stands for another.
ONE_OF_SEVERAL = table("of among amongst next other near nearly almost towards toward", "close to")
REFERRING = table("from off than between despite versus minus separates under over unlike")
# Words that are superlatives only after "the" or the like.
NEEDS_ARTICLE = table("most least high low top bottom lead latest maximum minimum")
ARTICLES = table("the its their our your")
# These describe the next noun ("peak hours"), unless it is a row's or one of the second.
MODIFIERS = table("top bottom peak maximum minimum high low lead leading latest")
PLACE_NOUNS = table("spot performer place seller month quarter year")
PLACING_VERBS = table("came comes ranks ranked finished is was sits placed")
# Second place, and what names the rows that come next.
RUNNER_UP, FOLLOWING = "runner up", "followed by"
# The top or bottom of a run over time, of which there may be several if it has one of the second.
TURNING_POINTS = table("peak peaked peaks peaking trough bottomed high low", "high point", "low point")
ONE_OF_THE_TURNS = table("a another again first from")

# --- Comparisons and thresholds
# Comparing words that have no "than" before what they compare with; those of the first may have nothing.
MAY_STAND_ALONE = _listed(f"leads/led, {_TRAILING}")
TAKES_AN_OBJECT = MAY_STAND_ALONE | _listed(
    f"{_ABOVE}, {_BELOW}, {_OUTDOING}, {_BEATING}, outperformed/outperforms/outranks/outranked/before/after"
)
ADJUNCTS = table("by at on in for overall")
BEFORE_COMPARED = table("the its their of that both either in on at for")
OBJECT_PRONOUNS = table("it her him she he")
ALL_ELSE = table("anywhere else either")
# "No higher" and "a C or better" compare with nothing in view.
NOT_COMPARING = table("no or its their any")
CLEARING = table("clear clears beat beats top tops reach reached reaches pass")
# What a figure that rows are set against may be called: "above the group average of 5", "the 70% floor".
MEANS = table("average mean")
MARKS = MEANS | table("median target goal benchmark threshold floor limit figure rate mark line level sla")
# "The highest value per order" is the amount over the count, whatever the amount is called.
OF_AN_AMOUNT = MEANS | table("value amount")
# A subject that opens with one of these is no row at all.
NO_ROW = table("no none nobody", "no one", "not one", "not a single")
# "Above quota" is an attainment over 100%.
QUOTA_WORDS = table("quota target plan")
ATTAINMENT_STEM = "attain"
# These give a side of the budget only where it is one for earnings.
AGAINST_BUDGET = {"beat": 1, "beats": 1, "ahead of": 1, "behind": -1, "short of": -1}
# "Went over" is said of the budget after one of these.
BEFORE_A_SIDE = table("went came ran finished")
EARNINGS = "revenue profit income margin"

# --- Trends
MOVES = _degrees(
    level=(
        """up/rose/rise/rises/risen/rising/grew/grow/grows/grown/growing/growth/increase/increased/increases,
        increasing/gain/gained/gains/climbed/climb/climbs/climbing/jumped/jump/uptick/surged/rebounded,
        rebounding/rebound/recovered/recovering/expanded/upward/upwards, picked up, up from""",
        """down/fell/fall/falls/fallen/falling/drop/dropped/drops/dropping/decline/declined/declines/declining,
        decrease/decreased/decreases/decreasing/shrank/shrunk/shrink/shrinking/slipped/slipping/slid/slide,
        sliding/dip/dipped/dips/dipping/eased/easing/plunged/tumbled/sank/slumped/softened/contracted,
        downward/downwards/cut/reduced/lowered, down from""",
    ),
    merit=("improved/improving/improves/improvement", "worsened/worsening/deteriorated/deteriorating"),
)
# These are moves only of what is a row's own: "cut their waste".
CUTTING = table("cut reduced lowered")
BEFORE_A_DONE_MOVE = table("only sole first continued continues began started")
MOVE_NOUNS = table(
    "rise growth increase gain climb jump uptick rebound fall drop decline decrease slide dip improvement"
)
# Nouns for a move that do not say which way, the scales that can rank moves, and the words that always do.
STEP_NOUNS = table("step move change swing shift movement")
OF_MOVES: frozenset[Scale] = frozenset(("level", "amount", "size", "speed", "strength"))
OF_PACE = table("fastest quickest slowest faster quicker slower")
# Words for a sign, which are no movement.
SIGNS = _degrees(
    level=(
        "positive/profit/surplus/inflow/inflows/profitable, in the black",
        "negative/lost/lose/loss/losses/deficit/outflow/outflows/unprofitable, in the red",
    )
)
# The first give the sign only of a measure that is one of the second.
OF_PROFIT = table("profitable unprofitable", "in the black")
PROFITS = "profit pnl ebitda ebit earnings"
# "Up" and "down" after one of the first, and a move before one of the second, go nowhere.
NOT_MOVING = table("make makes made making add adds added let mix mixed way further step")
NOT_MOVED = table("into within outside under short due out")
# What any result may be called. One of the second may be the measure, or the whole that it is a part of.
THE_RESULT = "number figure total count amount rate thing result month quarter year week"
WORKLOADS = table("volume volumes intake load workload traffic activity demand")
# A period after one of the first is where a move starts, and after one of the second where it ends.
BEFORE_A_START = table("from after since before on over than vs versus against", "up from", "down from")
BEFORE_AN_END = table("to by until through")
# "Each month", "across the year".
STEP_WORDS = "day week month quarter year"
THROUGHOUT = table("across over during through")
STRETCHES = table("year half period quarter")
# A trend with one of these holds for only part of the time.
LIMITING = table(
    "then after since until except but almost nearly from before thereafter next last following final"
)

# "Three months in a row", "two straight falls".
IN_A_ROW = table("consecutive successive straight row running")
# Words for growth that speeds up or slows down, and what they must be said of.
PACES = _degrees(level=("accelerating/accelerated/accelerates/speeding/quickened", "slowing/slowed/slows"))
GROWTH = table("growth pace rise")
# Beside one of these, a strong year may be one that added much.
GAINING = table("added adding gained growth")
# "Each year adding more than the one before".
ADDING, THE_ONE_BEFORE = table("adding added adds"), table("before last")
# The last and the first period of a run: "the closing quarter", "ended on its best month".
ENDS_OF_A_RUN = {
    **dict.fromkeys(table("closing final latest ended ends finished closed"), -1),
    **dict.fromkeys(table("opening started starts began opened"), 0),
}

# --- Rows that an answer adds
# Words that give a row its place among the others.
PLACINGS = table("last behind place spot rear distance far")
# With one of these, a figure is a part of the row just given.
OF_A_ROW = table("its their his her mostly mainly largely chiefly", "of which")
LIKEWISE = _listed("as/so did/does/do/was/is/has/had")
LAST_PLACE = _listed("last/finally, last place, comes/came/finished/is/was last, brings/bringing up the rear")
# A name after one of these is the reader's or the writer's.
COURTESIES = table("hi hello hey morning afternoon thanks cheers regards best sincerely")
MEDALS = {"gold": 1, "silver": 2, "bronze": 3}
