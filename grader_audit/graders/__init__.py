"""Running any grader: `spec.resolve` names one, `opening.open_grader` starts it, `running.run` feeds it.

Nothing is imported here, because every worker process would pay for it.
"""
