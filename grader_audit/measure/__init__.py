"""From answers and a grader to a frame of verdicts, and from that frame to rates, causes and comparisons."""
