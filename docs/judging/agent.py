"""A support agent made of three rules, for trying `agent converse`."""


def reply(question: str, history: list[dict[str, str]]) -> str:
    if "person" in question:
        return "Of course. I am handing you to a colleague, who can see all that you have told me."
    if not history:
        return "I am sorry about that. How much was each charge?"
    return "I understand the worry. I have sent this to our billing team, who reply within one working day."
