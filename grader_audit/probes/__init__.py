"""Answers whose labels are known by construction, made without sight of any grader."""

from grader_audit.probes.draft import Draft, Spot
from grader_audit.probes.features import describe_feature
from grader_audit.probes.generation import generate
from grader_audit.probes.inventing import pick_spot
from grader_audit.probes.probe import Probe
from grader_audit.probes.profile import FORMS, Profile
from grader_audit.probes.registry import fault_names, register_fault, register_style
from grader_audit.probes.searching import search
from grader_audit.probes.shrinking import shrink

__all__ = [
    "FORMS",
    "Draft",
    "Probe",
    "Profile",
    "Spot",
    "describe_feature",
    "fault_names",
    "generate",
    "pick_spot",
    "register_fault",
    "register_style",
    "search",
    "shrink",
]
