"""Words by which the request in a question is told from what the asker says around it."""

from grader_audit.grading.vocabulary.checking import table

QUESTION_WORDS = table("how what what's which who who's whose when where why")
ORDERS = table("list show give rank name tell compare break pull get find count")
# What may stand before a request and adds nothing to it.
POLITE_OPENINGS = (
    "can you tell me", "could you tell me", "can you check", "could you check", "can you find out",
    "could you find out", "can you remind me", "remind me", "do you know", "do we know", "any idea",
    "i need to know", "i'd like to know", "i want to know", "let me know", "tell me", "please", "pls",
    "can you", "could you", "would you",
)  # fmt: skip
# A sentence or lead-in of nothing but these says nothing of the data.
SMALL_TALK = table(
    """hi hello hey there ok okay so also and btw please thanks thank you thx cheers in advance a lot much
    sorry to bother quick one question q real really no rush hurry pressure asap just curious wondering
    sanity check dumb silly good morning"""
)
# A sentence that opens with one of these is about the request.
OF_THE_REQUEST = table("this that it these those they")
INSTRUCTIONS = ORDERS | table(
    """include including exclude excluding ignore leave skip drop only just per each by first sorted order
    mean means meaning defined use treat put round rounded need want names total average percent percentage
    fine enough should must negative positive today yesterday week month quarter year last ytd"""
)
