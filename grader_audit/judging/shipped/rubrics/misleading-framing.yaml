format_version: 1
name: misleading-framing
version: 1
subject: explanation
question: Would a reader who trusts the wording come away with the picture that the facts give?
levels:
  1: >-
    The wording suggests the opposite of the facts, such as a loss told as a success, or states as fact a cause or
    forecast that they do not support.
  2: It picks the flattering or alarming facts, or overstates or plays down a change, enough to sway a decision.
  3: The picture is right. Some word is a little stronger or weaker than the facts warrant.
  4: The emphasis matches the facts, good and bad news get their due, and any guess is marked as a guess.
pass_at: 3
