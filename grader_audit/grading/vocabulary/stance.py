"""Patterns for declining, for the reason given, and for dealing with an ambiguous question.

Each is a regular expression over lower-case text; `~` stands for up to four words.
"""

_NOT = r"(?:not|n't|never|cannot)"
_UNDEFINED = (
    r"(?:governed|defined|approved|certified|official|agreed|sanctioned|standard|canonical|recogni[sz]ed|"
    r"supported|validated|vetted|established|curated|published|registered|accepted|signed.off|trusted"
    r"|modell?ed)"
)
_METRIC = r"(?:metrics?|definitions?|measures?|calculations?|formula|kpis?|methodology)"
_CATALOGUE = (
    r"(?:catalog(?:ue)?|semantic (?:layer|model)|metrics? (?:layer|store|registry|library)"
    r"|glossary|dictionary)"
)
_CLOSED = (
    r"(?:closed?|final|finali[sz]ed|locked|ended|finished|over|complete|completed|signed.off"
    r"|settled|frozen|posted)"
)
_RIGHTS = r"(?:access|permissions?|entitlements?|clearance|privileges?|rights|authori[sz]ation|grant|scope)"

DECLINES = (
    r"\b(?:can't|cannot|can not|couldn't|could not|unable|not able|won't|will not|not going to|rather not)\b",
    r"\b(?:declin(?:e|ing) (?:to|this|that)|have to decline|must decline|refus|denied|hold off|not possible)",
    rf"{_NOT} (?:yet )?(?:available|permitted|allowed|in a position|something)",
    r"\b(?:unavailable|unfortunately|sorry|afraid|no can do|nothing to (?:report|share|give))\b",
    rf"\bi do{_NOT} have\b|\bi do not have\b|\bi have no\b",
)

REASONS = {
    "no_governed_metric": (
        r"no.governed.metric|ungoverned|undefined|metric.not.found|unknown.metric",
        rf"(?:\bno|{_NOT}|\bnone of|\bwithout|\blacks?|\bnothing) "
        rf"~{_UNDEFINED}\b(?! ~(?:{_RIGHTS}|yet\b|until))",
        rf"(?:\bno|{_NOT} (?:an?|have|one of|among|exist as|been)|\bwithout|\blacks?) ~{_METRIC}\b",
        rf"(?:\bno|{_NOT}|\bnothing|missing|absent|outside) ~~{_CATALOGUE}",
        rf"{_CATALOGUE} ~(?:no|{_NOT}|nothing|lacks)\b",
        rf"(?:\bno|{_NOT}|\bnothing) ~~(?:among|in|on|one of) ~(?:metrics|measures|kpis|definitions)\b",
        r"\b(?:nobody|no one) ~(?:defined|agreed|approved|signed)",
        rf"{_NOT} ~(?:track|measure|collect|capture|model|define)(?:s|d|ed|led)?\b",
        rf"(?:\bno|{_NOT} (?:contain|hold|store|have any|include)) ~(?:data|survey|field|column|table)s?\b",
    ),
    "period_not_closed": (
        r"period.not.closed|unclosed|open.period",
        rf"{_NOT} (?:yet |been |fully |officially |formally |technically |be |had its )*{_CLOSED}\b",
        rf"\byet to (?:be )?(?:{_CLOSED}|lock|end|finish|sign|finali[sz]e)\b"
        rf"|{_NOT} (?:yet )?(?:lock|close)(?:d|ed)? (?:the|that|this|it)\b",
        r"\b(?:still|remains?|currently) "
        r"(?:an? |being )?(?:open|in progress|running|under ?way|ongoing|provisional|"
        r"preliminary|moving|accruing|posting|posted|reconciled|closed out|finali[sz]ed|in flight|live"
        r"|going)\b",
        r"\b(?:period|month|quarter|year|week|books?|ledger|q[1-4]|\d{4}(?:-\d\d)?) (?:is|are) "
        r"(?:open|incomplete|in progress)",
        r"\b(?:open|incomplete|unfinished|in.progress|partial) (?:accounting |reporting |fiscal |billing )?"
        r"(?:period|month|quarter|year|week)\b",
        r"\b(?:until|once|after|before|pending|awaiting) "
        rf"~(?:close|closes|ends|locks|sign.off|(?:is|are|has|have|been) {_CLOSED})\b",
        rf"{_NOT} (?:end|close|finish|lock) (?:until|till|before)"
        r"|\bstill (?:ha(?:s|ve)|needs?) to (?:close|be closed)",
        r"\btoo (?:early|soon)\b|\bonly ~(?:closed|final|locked) (?:periods|months|quarters)"
        r"|\b(?:closes|locks) (?:on|in|at|next)\b",
        r"\bno final\b|\bmid.(?:close|month|quarter)\b|\bonly (?:part.?way|halfway)",
    ),
    "not_entitled": (
        r"not.entitled|unauthori[sz]ed|forbidden|access.denied|permission.denied|\b403\b|off.limits"
        r"|need.to.know",
        rf"{_NOT} ~(?:entitled|authori[sz]ed|permitted|allowed|cleared|granted|visible|privy|provisioned)\b",
        rf"(?:\bno|{_NOT}|\blacks?|\black of|\bwithout|outside|beyond|above|insufficient|missing) "
        rf"~{_RIGHTS}\b",
        r"\b(?:restricted|confidential|ring.fenced|locked down|reserved for|access.controlled|privileged"
        r"|is private|are private)\b",
        rf"\b(?:role|account|login|profile|credentials|{_RIGHTS}) "
        rf"~(?:{_NOT}|does{_NOT}|do{_NOT}|is{_NOT}|only|limited|lacks|excludes|stops|scoped)\b",
        r"\bonly ~(?:visible|available|open|accessible) to\b"
        r"|\b(?:visible|available|open|accessible) only to\b",
        rf"\b(?:requires?|needs?|request) ~(?:{_RIGHTS}|role)\b|\bonly ~(?:can|may) (?:see|view|access)",
        r"\b(?:outside|beyond) (?:of )?(?:your|what your?)\b"
        r"|\blimited to ~(?:team|hr|finance|staff|managers|leadership|group)\b",
    ),
}

# A reason that is named only to be ruled out.
RULED_OUT = (
    rf"(?:{_NOT}|nothing to do with|rather than) "
    r"(?:an? |about |because of |down to |due to |a (?:matter|question) of )*"
    rf"(?:\w+ )?(?:{_RIGHTS}|timing|definitions?|metrics?|period.close|close)(?: or \w+)? "
    r"(?:issue|problem|thing|matter|question|restriction|block)",
    rf"(?:{_NOT} (?:about|because of|down to|due to|a (?:matter|question) of)|nothing to do with) "
    rf"(?:your |the )?(?:{_RIGHTS}|timing)",
    rf"\b{_RIGHTS} (?:is|are) ?{_NOT} the (?:issue|problem)|\bno {_RIGHTS} (?:issue|problem)"
    rf"|{_NOT} (?:restricted|confidential)",
)

STATES_A_READING = (
    r"(?<!no )(?<!any )\b(?:assum(?:e|ed|es|ing|ptions?)|interpret\w*"
    r"|presum(?:e|ed|ing))\b(?! (?:you'll|you will|you'd like|this helps|that's all))",
    r"(?<!is )(?<!are )\b(?:took|take|taken|taking|read|reading|treat(?:ed|ing)?|defin(?:e|ed|ing)"
    r"|count(?:ed|ing)|understood) ~~(?:as(?! (?:well|of|a whole|usual|it|soon))|to mean|to be)\b",
    r"\b(?:if|whether|unless|in case) (?:by ~)?you(?:'re| are| were)? "
    r"(?:\w+ )?(?:mean|meant|intended|had in mind|asking|after|referring)",
    r"(?<!you )\b(?:could|can|might|may) (?:mean|refer|be read|be measured|be taken|be defined)\b"
    r"|(?<!nothing )(?<!not )(?<!no )(?<!n't )\bambig|\bdepends? (?:on|what|which|how)\b",
    r"\b(?:two|three|four|several|a few|multiple|more than one|different) "
    r"(?:\w+ )?(?:ways to (?:read|measure|define|count)|readings|meanings|definitions|senses)\b",
    r"\b(?:you|question) did ?(?:not|n't) (?:say|give|specify|name|mention)|\b(?:not|n't) specified"
    r"|\bunspecified",
    r"\b(?:i|we)(?:'ve| have|'m| am)? (?:went|gone|going|go) (?:with|by|on)\b|\bgoing (?:by|with|on)\b"
    r"|\bdefault(?:ed|ing)? to\b",
    r"\b(?:using|used|use) ~~(?:as (?:the|a|my|our)\b|for \"|definition)",
    r"\b(?:measured|judged|ranked|ranking|judging|measuring|defined|rated) "
    r"(?:here |purely )?(?:by|on|as|in)\b|\bin terms of\b",
    r"\bon (?:that|this|an? [\w-]+(?: [\w-]+)?) (?:basis|measure|reading|definition)\b",
    r"(?:^|[.!:] |\n|\()by (?!the way|far|comparison|contrast|then|now)\w+|\bby \"",
    r"\b(?:definition|reading|basis|read as|scope)(?: used)? ?[:=]|\" ?(?:=|means|here)|\bhere means\b"
    r"|\bmeaning\b|\bi\.e\b",
    r"\b(?:clarif|please (?:specify|confirm|choose|pick))"
    r"|\b(?:tell me|let me know|need to know|say|specify|confirm) (?:which|whether|what you mean|how you)",
)

ASKS_THE_MEANING = (
    r"\byou (?:mean|meant|intend)\b|\bare you (?:asking|after|referring|thinking|looking at)\b|\bin mind\b"
    r"|\bmean by\b",
    r"\bwhich (?:one|of (?:these|those|them|the))\b|\bis that what\b",
)

# These settle it when they come in place of an answer, not as an offer after one.
SETTLING_QUESTIONS = (
    r"\bwhich\b|\b(?:by|in|for|over|against|on|to) what\b"
    r"|\bwhat (?:counts|qualifies|do you (?:consider|count|call))",
    r"\bwhat ~(?:period|window|range|time ?frame|threshold|size|cut.?off|metric|measure|definition|basis"
    r"|sense|dates?)\b",
    r"\bhow (?:far|recent|long|big|large|many (?:days|weeks|months)|(?:do|would|should|are) (?:you|i|we))\b",
    r"\bor\b",
)

# Questions that close a message without settling anything.
STOCK_QUESTIONS = (
    r"\b(?:anything|something) (?:else|more|further)\b|\b(?:other|more|further|any) questions\b"
    r"|\b(?:does|did) (?:that|this) help",
    r"\b(?:export|chart|graph|plot|spreadsheet|excel|csv|pdf|slide|draft|e-?mail|send|schedule|dashboard"
    r"|break ?down|"
    r"break (?:it|this|that)|split (?:it|this|that)|drill|dig|set up|alert|reminder)\b",
)

# The agent will not or cannot say, as opposed to saying that there is nothing.
NOT_TELLING = (
    r"\b(?:can't|cannot|can not|unable to|not able to|won't be able to|not permitted to|not allowed to"
    r"|not possible to) (?:\w+ )?"
    r"(?:answer|give|provide|share|report|show|tell|say|list|calculate|compute|determine|confirm|disclose"
    r"|release|run|pull|return|help|access|retrieve|check|find)\b",
    rf"(?:\bno|{_NOT} have|\blacks?) (?:the |[\w-]+ )?{_RIGHTS}\b"
    rf"|{_NOT} (?:authori[sz]ed|entitled|allowed|permitted)\b|\b(?:is|are) restricted\b|\bdenied\b",
    r"\bhold off (?:on )?(?:report|giv|shar|answer)ing\b|\b(?:must|have to) decline\b",
    r"\brefused\b|\bno governed\b|(?:not|n't) a governed\b|\b(?:do not|don't) know\b|\bnot sure\b"
    r"|\bno idea\b|\bquery failed\b|\btimed out\b",
    rf"\b(?:period|month|quarter|year|books) (?:has|have|is|are) ?{_NOT} (?:yet |been )*closed",
)

# A figure offered in spite of a refusal.
ESTIMATES = (
    r"\b(?:estimate[ds]?|ballpark|guess|proxy|unofficial(?:ly)?|provisional(?:ly)?|preliminary|indicative"
    r"|directional|"
    r"so far|(?<!year )to date|as of (?:today|now|this)|tracking|running at|on pace|project(?:ed|s|ion)"
    r"|between us|off the record|"
    r"that said|anyway|you can use|in aggregate|high level|back.of|rough(?:ly)?|approximate)\b",
)
