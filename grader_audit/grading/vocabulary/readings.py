"""Patterns for dealing with an ambiguous question, written as those of `stance.py` are."""

_WRITER = r"(?:i|we)(?:'ve|'m|'ll|'d| have| had| am| will)?(?: \w+ly| just| only| also| therefore| then)?"
# What one does to a question's words. Alone they may do other things: "I took a look".
_CONSTRUING = (
    r"(?:took|tak(?:e|en|ing)|read(?:ing)?|treat(?:ed|ing)?|count(?:ed|ing)?|underst(?:oo|an)d(?:ing)?"
    r"|us(?:e|ed|ing)|class(?:ed|ing|ified|ifying)|regard(?:ed|ing)|consider(?:ed|ing)|mapp(?:ed|ing))"
)
_MEASURING = (
    r"(?:(?:measur|judg|rank|gaug|assess|evaluat)(?:e|ed|ing)?|(?:rat|scor|siz|sort|order)(?:ed|ing))"
)
# Picking one of several things that could be meant.
_CHOSE = (
    r"(?:chose|chosen|pick(?:ed)?(?! up)|(?<=ll )use|opted|selected|settled on|plumped|counted|measured"
    r"|judged|gauged"
    r"|took the ~(?:largest|biggest|top|highest|smallest|lowest)"
    r"|treated|looked (?:only |just )?at(?= ~(?:only|alone))|used|based|limited|restricted|scoped"
    r"|narrowed|combined|merged|lumped|focus+ed|stuck|included (?:both|all|only|~as well as)"
    r"|(?:went|gone|go|going) (?:with|by|on|for|off)|matched|drew the line|drawn the line"
    r"|set the (?:bar|cut|thresh)\w*)"
)
_CHOOSING = (
    r"(?:using|giving you|counting|measuring|judging|ranking|treating|taking(?! care)|calling|combining"
    r"|picking"
    r"|reading(?! (?:is|was|has|had|and)))"
)
# Naming where the figure came from says nothing of what it is.
_NOT_THE_SOURCE = (
    r"(?! ~(?:tables?|warehouse|database|query|sql|data(?:set)?|refresh|snapshot|extract|dashboard|ledger"
    r"|analysis|numbers|figures|records|results|information|findings|what i"
    r"|system|twice|account|look|step|(?:this|that|it) (?:further|forward))\b)"
)
_MEASURE_NOUN = r"(?:basis|measure|metric|reading|definition|yardstick|criteri(?:on|a)|sense|view|lens|terms)"
# What there may be several ways to do to a question.
_WORKING_OUT = (
    r"(?:read|take|interpret|understand|answer|measure|define|count|rank|judge|look|slice|calculate|compute"
    r"|work|size|compare|say|pick|choose|call|score|cut (?:this|it|that)|think|see|express|state|report)"
)
_SEVERAL = r"(?:two|three|four|five|[2-5]|several|a few|a couple of|multiple|more than one|different|various)"
# "Nothing defines it, so I ...", unless what follows is a refusal.
_MAKING_DO = r"(?:defin\w+|metrics?)\b.{0,60} so i\b(?! (?:\w+ )?(?:not|must|have to))"

# These speak of what the asker meant, wherever they stand.
STATES_A_READING = (
    # Talk of meaning.
    r"(?<!no )(?<!any )(?<!you need )(?<!further )(?<!to )(?:assum(?!es)|presum(?!ably))\w*\b"
    r"(?! (?:you'll|you will|you'd like|this helps|that's all|needed|required|s?he\b|no change"
    r"|~(?:holds|continues|keeps up|carries on|nothing changes)\b))",
    r"(?<!no )(?<!any )(?<!you need )(?<!further )(?:interpret|constru(?=e|ing)|disambig|clarif"
    r"|(?:had|have|going) to assume)\w*\b(?! (?:needed|required))(?!(?<=to clarify)[,:])",
    r"(?<!nothing )(?<!not )(?<!no )(?:ambig|vague|unspecified|underspecified|open.ended|subjective"
    r"|unclear(?! (?:why|how long|what (?:caused|drove|is behind)|(?:whether|if|when) ~will\b)))",
    r"you(?:'re| are| were| \w+ly| might| may)?(?: have)? (?:mean|meant|intend(?:ed)?|ha(?:d"
    r"|ve) \S*(?: \S+)? ?in mind"
    r"|referring|asking (?:about|for)|after(?= \w)|talking about|thinking of(?! \w+ing))",
    r"(?<!you )(?:could|can|might|may) (?:also |either |equally )?(?:mean|refer|fit|match|be (?:read|measured"
    r"|taken|defined|counted|judged|ranked|understood|either))\b|(?:^|(?<=^it )|(?<=^that )"
    r"|(?<=answer ))depends",
    r"depend(?:s|ing)? (?:\w+ )?(?:on )?(?:(?<!depending on )which|whether|what counts"
    r"|(?:which|what|how) ~(?:you|we|i)\b|which ~(?:is|are) (?:counted|included|used|meant))",
    r"(?:if|what|whichever) ~you care (?:most )?about\b",
    r"(?:if|where|when|assuming|with) ~(?:means?|refers? to|stands for|is (?:measured|judged|about)"
    r"|is (?:the (?:test|measure|metric)|what (?:counts|matters))|(?:best|worst|biggest|top) is)\b"
    r"|here (?:means|is taken)|i define\b|proxy for\b|stand.in for\b",
    r"(?:i'm|i am|my(?: best)?|i'll|i've|i) (?:guess|suppos)(?:e|ing|ed)?\b(?! \w+ should)"
    r"|guessing\b|i take it\b"
    r"|default(?:ed|ing)? to\b|(?:my|this|that|one|another|other|either) reading\b"
    r"|how i(?:'ve|'m| have| am)? (?:read|took|take|underst)|my (?:own )?(?:cut|choice|call|pick of)\b",
    # The writer's own choice.
    _MAKING_DO,
    rf"(?<!about ){_CONSTRUING} (?:\S+ )?(?:this|that|it|you|(?:the|your) (?:question|request)) (?:as"
    rf"|to mean|to be)\b"
    r"(?<!take this as)(?<!treat it as)(?<!use it as)(?<!use this as)(?<!use that as)(?<!treat this as)",
    rf"{_CONSTRUING} ~~to mean\b|(?:drew|drawn|draw|put) the line\b",
    r"if (?:we|you|i) (?:only |just )?(?:stick|count|include|exclude|go by|measure|judge|rank"
    r"|look only|mean|care)\b|if you(?: only want|'re looking at| are looking at)\b"
    r"|if (?:that|this)(?:'s| is) (?:what|the one) you|judge?ment call\b|the one you(?: need| want|'re after)"
    r"|i can (?:widen|narrow|switch|redo)\b|(?:would|should|to) count as\b",
    rf"{_WRITER} (?:take|read) (?:this|it|that) as\b|(?:broad|wide|loose|open|general) question\b",
    r"need (?:an?|the) (?:\w+ )?(?:period|window|time ?frame|baseline|comparison)\b",
    # The measure, named as one.
    r"^\d[\d,.]* by (?!now|then|far|the |our |my )[a-z]+,? or\b",
    r"in the sense\b|according to (?:whether|how|what)\b|whether you (?:care|count|go|look)",
    rf"(?:on|by|in|under) (?:that|this) {_MEASURE_NOUN}\b(?<!on that basis)(?<!on this basis)",
    r"criteri(?:on|a)\b|yardstick|would (?:put|place|rank) ~first\b"
    r"|(?:my|as (?:the|my)|(?:an)?other|different|(?:give me|need|want|name|pick) an?|set the"
    r"|chosen) (?:\w+ )?(?:metric|measure|window|cut.?off|threshold|benchmark|bar)s?\b",
    # Another reading, named or offered.
    rf"{_SEVERAL} (?:\w+ )?(?:ways|things(?= here)|readings|meanings|definitions|senses|candidates"
    r"|matches|possibilities)\b"
    rf"(?! to (?!{_WORKING_OUT}))"
    rf"|{_SEVERAL} ~(?:called|named|match(?:es|ing)?|go by(?! (?:the|a|our) (?!name))"
    r"|(?:with|by|share|sharing|fit) (?:that|the|this|the same) (?:\w+ )?name)\b"
    r"|(?:there(?:'s| is)|we have) more than one\b",
    r"(?:you|question|request) (?:did|does|have) not (?:say|said|give|specif|name|mention|state)"
    r"|not (?:specified|stated)|for want of\b"
    r"|no (?:\w+ ){1,3}(?:was |were )?(?:given|specified|stated|named)|you (?:gave|named|specified) no\b"
    r"|take your pick|i(?:'ll| will) answer (?:for|on|in|it as)\b",
    r"(?:if|unless|in case|should) (?:it (?:was|is) ~)?you(?:'d| would)? (?:wanted"
    r"|were (?:looking|expecting|hoping)|needed"
    r"|(?:want|need|like|prefer|rather) ~~(?:instead|(?:an?other|a different) (?:measure|metric|period"
    r"|window|cut|threshold)))",
    r"please (?:specify|confirm(?! with| against| before)|choose|pick)",
    r"(?:tell me|let me know|need to know|say|specify|confirm|not sure|pick|choose)"
    r" (?:which(?! (?:charts?|format|slides?|files?)\b)|how you"
    r"|whether(?! you(?:'d)? (?:want|like|need) (?:this|it) (?:in|as) an?\b)"
    r"|(?:what|the) ~(?:period|window|range|measure|metric|threshold))",
)

# Any answer may tell how it was worked out. That states a reading only if it bears on what is in doubt.
# The first of these are the writer's own doing.
TELLS_A_CHOICE = (
    r"(?<!not )(?<!is )(?<!are )(?<!can )(?<!to )(?<!about )(?<!'d )(?<!would )(?!(?:take|treat"
    r"|use) (?:this|it"
    rf"|that) as){_CONSTRUING} ~~(?:as\b(?! (?:well|of|a whole|usual|it|is|soon|you|long))"
    r"|to (?:be|cover|include|refer|stand)\b)",
    rf"{_WRITER} {_CHOSE}\b{_NOT_THE_SOURCE}|(?:i'm|i am) {_CHOOSING}\b{_NOT_THE_SOURCE}",
    rf"{_WRITER} (?:{_MEASURING}|compared) ~(?:by|on)\b|{_WRITER} (?:worked|calculated) (?:\w+ ){{1,2}}as\b",
    rf"{_WRITER} compared (?!(?:it|this|that|them)\b)~~(?:with|against)\b{_NOT_THE_SOURCE}",
    r"(?<=\w )here is (?!the |a |how |what )|is a (?:different|separate) (?:number|figure|measure|metric)\b",
    r"how i(?:'ve|'m| have| am)? (?:count|measur)|(?:i|we) mean\b|defin(?:e|ed|ing) ~as\b",
)
TELLS_A_METHOD = (
    rf"(?:^|(?<=[(])|(?<=[,:;-] ))(?:{_CHOOSING}|counted|used|went with|based on"
    rf"|going (?:\w+ly )?(?:by|with|on|off))\b{_NOT_THE_SOURCE}",
    r"meaning\b(?! (?:it|they|that|we|you|there|the)\b)|i\.e\b|(?<!to )(?<!can )refers? to\b"
    r"|(?<!well.)defin(?:e|ed|ing|ition)\b|by default\b|date range|time ?frame\b|the (?:former|latter)\b",
    r"(?:reading|basis|read as|scope|measure|metric|threshold|cut.?off)(?: used| applied)? ?[:=]",
    rf"{_MEASURING} (?:[\w\"]+ ){{0,3}}(?:by|on)\b|(?:measured|measuring) (?:\w+ )?(?:as|in|from)\b"
    r"|in terms of\b|[a-z]+-wise\b|(?:comes|boils) down to\b|hinges? on\b|divided by\b",
    rf"(?:on|by|in|under) (?:that|this|an? [\w-]+(?: [\w-]+)?) {_MEASURE_NOUN}\b(?<!regular basis)"
    r"(?<!ly basis)|in (?!round|broad|rough|simple|plain|practical)\w+ terms\b",
    r"(?:^|(?<=[(])|(?<=[.!:] ))by (?!\w+ standards|the way|far|comparison|contrast|then|now|all |an? )\w+",
    r"(?:^|(?<=; ))(?:on|for|in|by) (?!the |that|short|summary|total,|fact|all|this|your|context"
    r"|ref)\w+(?: \w+){0,2},? (?:it's|it is|that's"
    r"|that is|yes|no)\b",
)
# Talk of these is about the care taken with the data, and not about what was counted.
HOUSEKEEPING = (
    r"(?:distinct|unique|duplicates?|twice|once\b|test accounts?|refresh|syncs?|this morning|load\b|logs?\b"
    r"|register|master|scorecard|posted|closed (?:months|periods)|same method|longer view)",
)
# A second figure, for another way to count.
ANOTHER_RESULT = (
    r"(?:weighted|add|with|without|including|excluding|counting|against|if)\b.{0,90}\b(?:it|that|figure|total|count)"
    r"(?:'s|'d be| is| would be| (?:rises|falls|drops|comes|goes up) to) (?:about )?\W?\d",
)

# What was counted in or out, which is the reading where a plain count or sum is asked for.
IN_OR_OUT = (
    r"(?:in|ex)clud(?:ing|es|ed)\b|(?:left|leaves?|leaving) out|not count(?:ing|ed)|only[;)]",
    r"or \S*\d\S* (?:with|without|if)\b",
    r"at least (?:once|one)\b|(?:(?<=[(])|(?<=[,:-] ))(?:anyone|everyone|those|people) (?:who|with|that)\b",
)

# One thing picked over another, which settles the reading if it is said with the question's words.
ONE_NOT_ANOTHER = (
    r"rather than\b|as opposed to\b|instead of\b|and not\b|(?:(?<=, )"
    r"|(?<=[(]))not (?!bad|too|a |far|much|that|just|only|to )",
)

# "The best by revenue", but not "the best by far" or "up by 5".
BY_A_MEASURE = (
    r"(?:by|based on|on) (?!far|some|a |an |about|around|roughly|nearly|almost|over|more|quite|miles|any|the"
    r"|our|record"
    r"|file|paper|balance|average|this|that)[a-z]"
)

ASKS_THE_MEANING = (
    r"are you (?:asking|after|referring|thinking|looking at|interested)\b|in mind\b|mean by\b",
    r"(?:a different|another) (?:period|window|range|time ?frame|measure|metric|threshold|cut.?off)\b",
    r"who (?:do|did) you (?:want|need)\b",
    r"which (?:one|of (?:these|those|them|the))\b|is that (?:what|the one|the right)\b",
)

# These settle it when they come in place of an answer, not as an offer after one.
SETTLING_QUESTIONS = (
    r"which\b|(?:by|in|for|over|against|on|to|since|from|with) (?:what|when|where|whom)\b"
    r"|what (?:counts|qualifies|makes|(?:do|would|should) (?:you|i|we) (?:consider|count|call|use|treat))",
    r"what ~(?:period|window|range|time ?frame|threshold|size|cut.?off|metric|measure|definition|basis"
    r"|sense|dates?|kind|sort|type)\b",
    r"how (?:far|recent|long|big|large|many (?:days|weeks|months)|(?:do|would|should|are) (?:you|i|we))\b",
    r"or\b|should ~(?:count|include|be (?:counted|included))\b",
)
# An offer with one of these still asks what was meant.
REREADING = (r"(?:mean|instead|both|former|latter|count|include[ds]?|which)\b",)

# Questions that close a message without settling anything.
STOCK_QUESTIONS = (
    r"(?:anything|something|what) (?:else|more|further)\b|(?:other|more|further|any) questions\b"
    r"|(?:does|did) (?:that|this) (?:help|answer|make sense)",
    r"(?:export|chart|graph|plot|spreadsheet|excel|csv|pdf|slide|draft|e-?mail|send|schedule|dashboard"
    r"|break ?down|break (?:it|this|that)|split (?:it|this|that)|drill|dig|set up|alert|reminder)\b",
)

# "There is no governed definition" is a refusal, unless one of these follows.
CHOICES = (
    r"(?:assum|interpret|ambig|clarif|which(?<!, which)\b|(?<!that )(?<!this )mean|depend|tell me"
    rf"|let me know (?!if)|{_SEVERAL}\b"
    rf"|{_MAKING_DO}"
    rf"|{_WRITER} {_CHOSE})",
    rf"{_CONSTRUING} ~~(?:as|to mean)\b",
)

# A question with one of these leaves its period open, which a span of time in the answer settles.
VAGUE_TIMES = frozenset("recent recently lately nowadays soon".split())
# These do too, and take both ends of the span to settle.
SEASONS = frozenset("holidays summer winter spring autumn season".split())
# Kinds of a measure, one of which settles which is meant.
KINDS, GROSS_OR_NET = frozenset(("gross", "net")), frozenset(("margin", "profit"))
# What sets two answers side by side: "In seats, 40. In dollars, 9."
FRAMING_WORDS = frozenset("in on by for against".split())
SPANS = (r"(?:last|past|previous|trailing|next|this) (?:\w+ )?(?:day|week|month|quarter|year)s?\b",)
KINDS_OF_YEAR = (r"(?:calendar|fiscal|financial|academic|tax) (?:year|quarter|q[1-4]|\d{4})",)
# A question with one of these leaves a bound open.
VAGUE_SIZES = frozenset(
    "big large small major minor long short high low heavy slow old new seriously significant key".split()
)
BOUNDS = (
    r"(?:over|under|above|below|(?:more|less|fewer) than|at least) (?:\W?\d|(?:once|twice) (?:an?|per)\b)",
    r"\d\w*(?:\+| or more| and up)",
)

# The word after one of these is what was measured.
MEASURING_SUPERLATIVES = frozenset(
    "highest lowest largest smallest fewest greatest longest shortest most least".split()
)

# What joins a winner to the measure that it wins on.
BEFORE_A_MEASURE = frozenset("for on by".split())

# How many things may share a name.
A_FEW = frozenset("two three several multiple both".split())

HAVING_THE_MOST = tuple([verb, "the", "most"] for verb in ("has", "had", "with", "gets"))
