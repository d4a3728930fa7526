"""Keys computed by SQL: freezing them into case files, and finding drift."""

from grader_audit.keys.computing import rerun
from grader_audit.keys.database import Database, open_database
from grader_audit.keys.freezing import KeyReport, Outcome, check_keys, freeze_keys

__all__ = ["Database", "KeyReport", "Outcome", "check_keys", "freeze_keys", "open_database", "rerun"]
