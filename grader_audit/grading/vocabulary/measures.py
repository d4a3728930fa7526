"""Number words, scales, currencies and units of measure."""

from decimal import Decimal
from typing import NamedTuple

SMALL_NUMBERS = {
    word: number
    for number, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen""".split()
    )
}
TENS = {
    word: 10 * number
    for number, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
ORDINALS = {
    word: number
    for number, word in enumerate(
        "first second third fourth fifth sixth seventh eighth ninth tenth".split(), 1
    )
}
_TEENTHS = (
    "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
DAY_ORDINALS = {
    **ORDINALS,
    **{word: day for day, word in enumerate(_TEENTHS.split(), 11)},
    **{f"twenty{gap}{word}": 20 + day for word, day in ORDINALS.items() for gap in "- " if day < 10},
    **{"thirtieth": 30, "thirty-first": 31, "thirty first": 31},
}
# Words that multiply the number before them: within a group of three digits, and closing one.
GROUP_MULTIPLIERS = {"hundred": 100, "dozen": 12}
GROUP_SCALES = ("thousand", "million", "billion", "trillion")
# Units that "a" or "an" can count: "an hour and a half".
SINGLE_UNITS = ("hour", "minute", "day")
# Words that are a number after "a".
COUNTING_NOUNS = ("single", "pair", "fortnight")
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
MULTIPLES = {
    "once": 1,
    **dict.fromkeys(("twice", "double", "doubled", "doubling", "doubles", "twofold"), 2),
    **dict.fromkeys(("triple", "tripled", "tripling", "treble", "trebled", "threefold"), 3),
    **dict.fromkeys(("quadruple", "quadrupled", "fourfold"), 4),
}

# Powers of ten.
SCALES = {
    **dict.fromkeys(("k", "thousand", "thousands", "grand", "tsd"), 3),
    **dict.fromkeys(("lakh", "lakhs"), 5),
    **dict.fromkeys(("m", "mm", "mn", "mln", "mil", "mio", "million", "millions"), 6),
    **dict.fromkeys(("crore", "crores", "cr"), 7),
    **dict.fromkeys(("b", "bn", "bln", "billion", "billions"), 9),
    **dict.fromkeys(("tn", "trn", "trillion", "trillions"), 12),
}

_DOLLARS = "USD CAD AUD NZD SGD HKD MXN"
_CODES = "USD EUR GBP CHF JPY CNY CAD AUD NZD SGD HKD INR SEK NOK DKK PLN CZK HUF BRL MXN ZAR AED KRW"
# Signs and words that are money only in a case of that currency: elsewhere "R12" is a route.
LOCAL_SIGNS = {
    "ZAR": "r rand", "BRL": "r$", "MYR": "rm ringgit", "IDR": "rp rupiah", "PLN": "zl zlotys",
    "CZK": "kc koruna", "HUF": "ft forint forints", "RON": "lei", "TRY": "₺ tl lira", "ILS": "₪ nis shekels",
    "NGN": "₦ n naira", "KES": "ksh kshs shillings", "GHS": "₵ gh₵ cedis", "AED": "dh dhs dirhams",
    "SAR": "sr riyals", "THB": "฿ baht", "PHP": "₱ pesos", "VND": "₫ dong", "UAH": "₴ hryvnia",
    "CHF": "fr sfr", "CNY": "rmb", "TWD": "nt$ $", "EGP": "e£ £ pounds", "BDT": "৳ tk taka",
    **dict.fromkeys(("INR", "PKR", "LKR", "NPR"), "rs rupees"),
    **dict.fromkeys(("SEK", "NOK", "DKK", "ISK"), "kr"),
}  # fmt: skip
CODES_THAT_ARE_WORDS = frozenset("ALL TOP TRY CUP PEN".split())
# What the reader puts for each letter of such a sign, so that offsets do not move.
OWN_CURRENCY = "¤"
_LONGEST_LOCAL_SIGN = 10
# Each sign or word, and the currencies it can mean.
CURRENCY_SIGNS = {
    "$": _DOLLARS,
    "us$": "USD",
    "c$": "CAD",
    "ca$": "CAD",
    "a$": "AUD",
    "au$": "AUD",
    "nz$": "NZD",
    "s$": "SGD",
    "hk$": "HKD",
    "mx$": "MXN",
    "r$": "BRL",
    "cn¥": "CNY",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY CNY",
    "₹": "INR",
    "₩": "KRW",
    **{OWN_CURRENCY * length: OWN_CURRENCY for length in range(1, _LONGEST_LOCAL_SIGN + 1)},
    **{code.lower(): code for code in _CODES.split()},
}
CURRENCY_WORDS = {
    **dict.fromkeys(("dollar", "dollars", "bucks"), _DOLLARS),
    **dict.fromkeys(("us dollars", "u.s. dollars"), "USD"),
    "canadian dollars": "CAD",
    "australian dollars": "AUD",
    "singapore dollars": "SGD",
    "hong kong dollars": "HKD",
    "new zealand dollars": "NZD",
    **dict.fromkeys(("euro", "euros"), "EUR"),
    **dict.fromkeys(("pound", "pounds", "sterling", "british pounds", "pounds sterling", "quid"), "GBP"),
    **dict.fromkeys(("francs", "swiss francs"), "CHF"),
    **dict.fromkeys(("yen", "japanese yen"), "JPY"),
    **dict.fromkeys(("rupees", "indian rupees"), "INR"),
    **dict.fromkeys(("kr", "kronor", "kroner"), "SEK NOK DKK"),
    "yuan": "CNY",
    "zloty": "PLN",
    "reais": "BRL",
    "pesos": "MXN",
}


class Measure(NamedTuple):
    """`factor` converts to the dimension's base: a whole, a second, a dollar, a kilogram..."""

    dimension: str
    factor: Decimal


_MEASURES = (
    ("share", "0.01", "%, percent, per cent, pct, pc"),
    (
        "points",
        "0.01",
        "percentage points, percentage point, percentage-point, pp, ppt, pts, pt, points, point",
    ),
    ("share", "0.0001", "basis points, basis point, bps, bp"),
    ("share", "0.001", "‰, per mille"),
    ("share", "0.000001", "ppm"),
    ("money", "0.01", "cents, cent, pence, ¢, euro cents, us cents, p"),
    ("multiple", "1", "x, ×, times, fold"),
    ("time", "0.000001", "microseconds, μs"),
    ("time", "0.001", "milliseconds, ms"),
    ("time", "1", "seconds, second, secs, sec, s"),
    ("time", "60", "minutes, minute, mins, min"),
    ("time", "3600", "hours, hour, hrs, hr, h"),
    ("time", "86400", "days, day, d, full days, calendar days, business days, working days"),
    ("time", "604800", "weeks, week, wks, wk, calendar weeks"),
    ("time", "2629800", "months, month, mo"),
    ("time", "15778800", "semesters, semester"),
    ("time", "31557600", "years, year, yrs, yr"),
    ("mass", "0.001", "grams, g"),
    ("mass", "1", "kilograms, kilos, kgs, kg"),
    ("mass", "1000", "metric tonnes, metric tons, tonnes, tonne, tons, ton, t"),
    ("mass", "1000000", "kilotonnes, kt"),
    ("mass", "0.45359237", "lbs, lb"),
    ("length", "1", "metres, meters"),
    ("length", "1000", "kilometres, kilometers, km"),
    ("length", "1609.344", "miles, mi"),
    ("volume", "1", "litres, liters"),
    ("volume", "1000", "cubic metres, cubic meters, m3, kilolitres, kiloliters, kl"),
    ("volume", "1000000", "megalitres, megaliters"),
    ("volume", "3.785411784", "gallons, gal"),
    ("energy", "0.001", "wh, watt hours, watt-hours"),
    ("energy", "1", "kwh, kilowatt hours, kilowatt-hours"),
    ("energy", "1000", "mwh, megawatt hours, megawatt-hours"),
    ("energy", "1000000", "gwh, gigawatt hours, gigawatt-hours"),
    ("energy", "1000000000", "twh"),
    ("power", "1", "kw, kilowatts"),
    ("power", "1000", "mw, megawatts"),
    ("power", "1000000", "gw, gigawatts"),
    ("area", "1", "square metres, square meters, sq m, sqm, m2"),
    ("area", "0.09290304", "square feet, sq ft, sqft, ft2"),
    ("area", "10000", "hectares, ha"),
    ("area", "4046.8564224", "acres"),
    ("speed", "1", "km/h, kph"),
    ("speed", "1.609344", "mph"),
    ("bandwidth", "0.001", "kbps"),
    ("bandwidth", "1", "mbps, mbit/s"),
    ("bandwidth", "1000", "gbps, gbit/s"),
    ("data", "0.001", "kb, kilobytes"),
    ("data", "1", "mb, megabytes"),
    ("data", "1000", "gb, gigabytes"),
    ("data", "1000000", "tb, terabytes"),
    ("data", "1000000000", "pb, petabytes"),
)
MEASURES = {
    word: Measure(dimension, Decimal(factor))
    for dimension, factor, words in _MEASURES
    for word in words.split(", ")
}

MONTHS = "january february march april may june july august september october november december".split()
MONTH_NUMBERS = {
    **{name: number for number, name in enumerate(MONTHS, 1)},
    **{name[:3]: number for number, name in enumerate(MONTHS, 1)},
    "sept": 9,
}
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
