"""How an answer words a row whose name is a band, a number or a yes or no. "a/b c" is "a c" and "b c"."""

# The wordings of a band, with N and M for its ends. A key that uses one may be answered in any.
CLOSED_BAND = "N M, N to M, between N and M, N through M"
UPPER_BAND = """N +, N plus, over/above/>/≥/gt/gte N, > = N, more/older/greater/longer than N, at least N,
    N or/and more/over/above/older/up/longer/higher"""
LOWER_BAND = """under/below/</≤/lt/lte N, < = N, less/fewer/younger/shorter than N, up to N,
    N or/and less/fewer/under/below/younger"""
# The two rows of a column such as `is_member`, with N for "member".
WHEN_TRUE = "true, N, with N, with a/an N"
WHEN_FALSE = "false, non/not/no/without N, not/without a/an N"
# Words in such a column's name that are not what it says of a row.
FLAG_WORDS = frozenset("is has was had did flag".split())
# Each line is one everyday name.
SAME_NAMES = """
    weekday, wkday, midweek, during/in the week, monday/mon to friday/fri, monday/mon friday/fri
    weekend, wkend, saturday/sat and sunday/sun, sat sun
    full time, full timer
    part time, part timer
    north east, northeast, ne
    north west, northwest, nw
    south east, southeast, se
    south west, southwest, sw
    female, women, f
    male, men, m
"""
# Words of a name that may be spelled out or not.
SHORT_WORDS = "saint st, street st, mount mt, fort ft, road rd, avenue ave, centre center, brother bro"
# Short forms of what a row's number counts or labels, by the word in the column's name.
SHORT_NOUNS = {
    "bedroom": "bed br bd bdrm",
    "route": "rt rte",
    "week": "wk",
    "year": "yr",
    "level": "lvl",
    "floor": "fl",
}
# Rows that have a word in place of their number.
NUMBER_NAMES = {
    ("hour", "noon"): 12,
    ("hour", "midday"): 12,
    ("hour", "midnight"): 0,
    ("bedroom", "studio"): 0,
}

# Beside a name, these make the name of another thing.
MAKES_ANOTHER_BEFORE = "North South East West New Upper Lower Greater Equatorial".split()
MAKES_ANOTHER_AFTER = "Pro Max Plus Mini Lite Ultra XL North South East West".split()
NOT_QUITE = "non part partly partially semi".split()
