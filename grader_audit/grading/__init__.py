"""The production grader: text → blocks → mentions → claims → checks → Grade."""

from grader_audit.grading.grader import grade

__all__ = ["grade"]
