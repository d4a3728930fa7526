"""Words that carry no topic of their own, and words that mean the same."""

# Grammar.
FUNCTION_WORDS = frozenset(
    """a an the this that these those it its it's that's there there's here here's i i'm i've i'd i'll we
    we've we're we'd you you're you've you'd you'll your our ours my me us he she his her him they them
    their they're they've he's she's is are was were be been being am do does did done has have had having
    will would can could should may might must shall of in on at to for from by with as into onto over
    under about between through thru during per than up down out off and or but so if then while which who
    whom whose what what's whats when where why how not no yes any all each both some such also too very
    just only still yet again now even own one ones s e g ie eg many much pls please plz vs via within
    across around after before since until till ever because however though although whereas there're let
    let's isn't aren't wasn't weren't didn't doesn't don't hasn't haven't can't won't who's itself
    themselves""".split()
)

# Reporting a figure or commenting on it, without changing what the figure is.
PLAIN_WORDS = frozenset(
    """answer result figure number count amount value sum total tally level mark reading data record row
    table query show say tell give get see find report list return put take make come go bring stand sit
    run land end finish close reach hit post log book generate produce contribute deliver earn hold carry
    account represent register work add equal amount clock rack pull ring manage handle achieve score
    receive look seem appear remain stay keep follow lead top trail round rank place spot position order
    sort breakdown split summary recap overview headline takeaway note line bottom short quick final exact
    exactly precise precisely approximately roughly nearly almost currently current right today present
    altogether overall combined together whole entire full grand net healthy solid strong modest
    impressive respectable decent tidy hefty whopping mere small large big good great nice clear clearly
    comfortably narrowly slightly well far distant easily really quite fairly pretty simply first second
    third fourth fifth next last highest lowest largest smallest biggest most least best worst period
    month quarter year week day half time basis term word thing worth respectively apiece hi hello hey
    thanks thank regards dear cheers sure okay ok therefore thus hence indeed actually use quote confirm
    conclude calculate compute ask request need want know successive consecutive single size load simple
    course sign picture story trend pattern point fact bit lot start moment field distance contrast race
    chart set pair trio bunch mix performer contributor slice chunk bulk majority portion piece move step
    shift stretch window span wide narrow huge tiny slight sharp steady steep notable noticeable
    significant considerable fair real main group company business portfolio network slide deck board pack
    update meanwhile way away behind ahead back side other rest remaining further another means meaning
    leave long often distinct unique separate different individual""".split()
)

# Each line is one meaning. A word marked = has it only in that exact form.
SYNONYMS = """
    revenue =sales =bookings =takings =billings
    cost spend spending expense expenditure outlay =actual =actuals
    deal opportunity opp opps
    customer client
    employee staff headcount people person
    average avg =mean
    percent percentage pct
    quantity qty
    amount amt
    appointment appt
    subscriber sub
    transaction txn
    budget =plan =plans =planned
    maximum max
    minimum min
    duration length
    begin start
    purchase buy
    pay salary wage =earns =compensation
    release premiere debut launch publish air
    cancel cancellation
    renew renewal
    member membership
    =meet =met =hit =reach =reached =achieve =achieved
"""

# Forms that no ending leads back to their word.
IRREGULAR = {
    "won": "win", "lost": "lose", "loss": "lose", "losses": "lose", "sold": "sell", "spent": "spend",
    "paid": "pay", "made": "make", "came": "come", "brought": "bring", "took": "take", "taken": "take",
    "gave": "give", "given": "give", "got": "get", "went": "go", "ran": "run", "held": "hold",
    "stood": "stand", "sat": "sit", "saw": "see", "seen": "see", "found": "find", "said": "say",
    "led": "lead", "met": "meet", "bought": "buy", "sent": "send", "began": "begin", "begun": "begin",
    "kept": "keep", "shown": "show", "told": "tell", "built": "build", "wrote": "write", "written": "write",
    "grew": "grow", "growth": "grow", "left": "leave", "children": "child", "men": "man", "women": "woman",
    "lent": "lend", "flew": "fly", "flown": "fly", "drove": "drive", "driven": "drive", "taught": "teach",
    "caught": "catch", "drew": "draw", "drawn": "draw", "chose": "choose", "chosen": "choose",
    "shot": "shoot",
    "dealt": "deal", "fed": "feed", "lit": "light", "rode": "ride", "threw": "throw", "thrown": "throw",
    "withdrew": "withdraw", "withdrawn": "withdraw", "gone": "go", "grown": "grow", "broke": "break",
    "broken": "break", "stolen": "steal", "stole": "steal", "dug": "dig", "burnt": "burn",
    "overspent": "overspend",
}  # fmt: skip

IRREGULAR_NOUNS = frozenset("loss losses growth children men women".split())

# What follows a name without making it another name, and what a shortened name may drop.
LEGAL_SUFFIXES = frozenset(
    """inc incorporated corp corporation co company ltd limited llc llp plc gmbh ag sa bv nv spa sas srl
    ab oy pty""".split()
)
TITLES = frozenset("dr mr mrs ms miss prof sir the".split())

# How an answer names the row whose key is NULL.
NULL_NAMES = """null, blank, blanks, unknown, none, n a, na, nan, missing, empty, unassigned, unspecified,
    unattributed, uncategorised, uncategorized, unclassified, untagged, unlabelled, unlabeled, unrecorded,
    unallocated, unmapped, not set/recorded/specified/given/provided/assigned/stated/available"""

# A full stop after these does not end a sentence.
ABBREVIATIONS = frozenset(
    """vs approx avg e.g i.e eg ie dr mr mrs ms prof st mt inc corp co ltd no nos incl excl est ca cf fig
    dept jr sr jan feb mar apr jun jul aug sep sept oct nov dec u.s u.k resp adj rs ksh kr""".split()
)

# Metrics for which "best" is the highest value, and those for which it is the lowest.
MORE_IS_BETTER = """uptime occupancy utilisation compliance sla revenue profit margin win conversion
    retention satisfaction csat yield attainment grow"""
LESS_IS_BETTER = """cost churn scrap defect wait delay late error downtime complaint abandon cancel refund
    return attrition waste loss breach failure overdue"""

# A number straight after one of these is a label ("week 12"), not an amount.
LABEL_WORDS = frozenset(
    """week wk season episode step sku id no. version tier level line room gate zone phase stage page part
    chapter section option exhibit item form figure invoice order ticket po pod team unit floor ward route
    row note rank number model series grade band priority sev severity platform building cohort batch lot
    case day""".split()
)
# A year follows one of these; an amount that looks like a year seldom does.
TIME_PREPOSITIONS = frozenset(
    "in of for since during from until through to by on and before after year fiscal".split()
)
AUXILIARIES = frozenset("did does do is was has have are were".split())
DETERMINERS = frozenset(
    "the a an our your its their his her this that these those each every all no any some".split()
)
PREPOSITIONS = frozenset(
    "in on at for from to by with of during under via into through against among".split()
)

# A column named or asked for with one of these can be negative.
CHANGE_WORDS = """change growth net variance delta difference diff pnl profit margin gain movement yoy
    mom qoq trend swing"""
# A column named or asked for with one of these has no meaningful total.
NOT_ADDITIVE_WORDS = (
    "average median rate ratio price score rating maximum minimum longest percentile p90 p95 index"
)

# A number straight after one of these describes the request ("top 5", "last 30 days").
DESCRIPTOR_WORDS = frozenset("top bottom last past first next trailing latest previous prior limit".split())
# "That figure is ...".
WRONG_WORDS = frozenset(
    """wrong incorrect outdated stale mistaken inflated overstated understated erroneous superseded
    mistake error typo slip""".split()
)


# 1 for spending more than planned, -1 for less.
SIDES_OF_BUDGET = {
    **dict.fromkeys(("over", "above", "overspend", "overspent", "overspends", "overrun"), 1),
    **dict.fromkeys(("under", "below", "underspend", "underspent", "underspends"), -1),
}


# What a value of a unit is called when the writer does not repeat the question's word for it.
UNIT_WORDS = {
    **dict.fromkeys(
        ("money", "cents"), "cost bill money dollars usd eur gbp euros pounds m k mm bn millions thousands"
    ),
    "count": "volume units items pieces",
    **dict.fromkeys(("ratio", "percent"), "percent rate ratio"),
    **dict.fromkeys(("seconds", "minutes", "hours", "days"), "duration seconds minutes hours"),
}


# Each line is two things that a figure can be, of which a question asks for one.
CONTRASTS = """
    end ended ending closing | start started starting opening opened began beginning
    net | gross
    inbound incoming imports | outbound outgoing exports
    new | returning existing repeat renewal renewals
    first earliest oldest | last latest newest
    arrived arrival arrivals delivered | departed departure departures shipped dispatched
    paid collected received | billed invoiced outstanding unpaid
    won | lost
    late | early
    approved accepted | declined rejected denied
    hired joined joiners hires | left leavers resigned
    weekday weekdays | weekend weekends
    fixed | variable
    domestic | international
    without excluding | including included
"""


# "up" or "down" after one of these is part of the verb.
PHRASAL_VERBS = frozenset(
    """break breaks broken broke breaking set sets sign signed signs follow followed look looked show
    shows showed shown turn turned end ended ends line lines lined take takes took taken roll rolled rolls
    write written wrote shut put drill narrow narrowed back backed open opened catch clean cleaned tied
    hold holds held comes boils looks sums wrap ties tie drilled""".split()
)
