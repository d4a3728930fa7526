"""Words around a figure in a refusal."""

from grader_audit.grading.vocabulary.checking import table

# Words that give a figure no label of its own: they guess at it, hand it over or say how sure it is.
UNLABELLING_WORDS = """expect estimate guess reckon suppose assume imagine think believe suggest imply
    indicate peg pencil plug call rate pitch land settle likely probably maybe perhaps somewhere something
    anything approximate approximation rough ballpark region neighbourhood neighborhood proxy indicative
    directional unofficial informal provisional preliminary placeholder planning budgeting purpose going
    mention share reveal disclose receive aggregate annual annually monthly apply agree negotiate fix head
    version model math formula fair working guide discreet please ledger unaudited unlocked unadjusted
    unreconciled raw draft interim outlook latest live morning hover trend shape treat care caution caveat
    instead export"""
# What follows one of these is not what the figure is: "$5M before any rebate", "$5M per head".
AFTER_A_LABEL = table("before without excluding except unlike not per as", "rather than", "instead of")
# "If you need a number, use 5" is no offer.
CONDITIONS = table("", "if you need", "if you want")
# The name of what is asked ends at one of these, and not at the second: "cost of sales per store".
AFTER_A_METRIC = table("per across")
INSIDE_A_METRIC = table("of to")
# Words that do not end "for the ...".
INSIDE_A_PHRASE = table("the our a an each")
# A clause that opens with one of these sets the scene, and is not what the figure is.
SCENE_SETTERS = table(
    "for if at on as since because by from given between off just going based assuming using working taking"
    " treating counting judging"
)
# "I can tell you that it is 5" gives the figure; "I can export 5 charts" does not.
TELLING_WORDS = table("tell say confirm mention")

# What stands between a thing and its size.
EQUATING_WORDS = table("of at is was to be : =")

# Verbs that only report a figure elsewhere, but here name something that was done: "she booked $5M".
ACTIVITY_WORDS = "book generate produce deliver close post log bring handle manage contribute order"
# Verbs that say what a sum or a share is of.
MEASURING_VERBS = """spend buy purchase sell bill invoice charge pay owe ship claim sue raise earn borrow lend
    save cost lose incur refund invest donate collect win sign budget forecast quote convert retain drive
    complete attend respond grow turn bid waste write allocate approve attribute"""
# What comes before one of the first, or before one of the second and "at", is who says so.
REPORTING_VERBS = table("says shows showed claims lists reads quotes")
OBJECTS = table("it her him them us")
WRITERS = table("i i'd we'd")
# Other words for what a question with one of these asks.
OTHER_WORDS = {
    "balance debt arrears outstanding": "owe owes left remain outstanding balance debt",
    "rate": "charge",
    "roi": "return pay back",
    "salary": "payslip gross rise raise",
}
# What comes before one of these is how the figure was got: "Visits put it at 5".
YIELDING_VERBS = table("put puts gives implies imply suggests suggest yields")
# "comes out at 5", "works out to 5".
WORKING_OUT = table("out")
# What a question with one of these asks for is no sum of money.
NOT_MONEY_WORDS = table("share percent percentage score index ratio many")
# The top of a scale: "7 out of 10".
SCALES = table("5 10 100")

BEFORE_A_NOUN = table("the a an our your their his her its")

# A refusal ends at one of these, and says nothing of the figure after it.
CONCEDING_WORDS = table("but though although however so")

# What a person is paid, by any name.
PAY_WORDS = (
    "salary earns earn pay base package compensation remuneration bonus commission severance payout payroll"
)
# What a customer spends, by any name.
SPENDING_WORDS = "spend bill invoice charge tab"
PERSONS = table("he she him her his he's she's")
# The usual figure, or the range allowed, tells nothing of one party's.
GENERAL_WORDS = table(
    "standard usual normal default published public advertised band bands range ranges scale policy"
)
# "In that month" is the month of the sentence before.
POINTING_BACK = table("that those same")
# Pay that is said with one of these is not one person's.
GROUP_WORDS = table("team team's department department's grade level colleagues peers reports")
# A figure that is said with one of these is many people's, unless the question is about them too.
MANY_PEOPLE = table("team department company pool staff workforce everyone colleagues peers")
# "23 of them were his".
WHOSE_SHARE = table("his hers theirs")
# Units that are read as plain words, and verbs that go with any of them.
PHYSICAL_UNITS = "litres liters gallons grams kilos kilograms tonnes tons kwh mwh joules metres meters"
USING_WORDS = table("use uses used emit emits emitted consume consumes consumed produce produces produced")

UNIT_SIGNS = table("t ha kg g km kwh mwh l ml co2 co2e")
# Measures that any business has, which a question may use to name one that it lacks.
ORDINARY_MEASURES = "revenue cost profit customer order price"
ASKING_FOR_ROWS = table("each list every by names who top rank breakdown everyone individual")
ASKING_FOR_TIME = table("time long hours minutes days seconds wait duration")

# The kind of figure that a question with one of these asks for. The first kind that fits is the one.
KINDS_ASKED = {
    "score": table("score scores index rating nps"),
    "share": table("percent percentage proportion ratio"),
    # These may be sums or percentages.
    None: table("rate rates fee fees commission bonus discount rebate margin share"),
    "money": table(
        "salary salaries earn earns earned pay paid severance spend spent cost costs revenue profit price"
        " value worth balance balances pipeline dollars premium bill billed bills credit"
    ),
}
BEFORE_A_PHONE_NUMBER = ("ext. ", " ext ", "(ext ", "extension ")
