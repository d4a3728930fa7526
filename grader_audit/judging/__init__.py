"""Asking a model, through any OpenAI-compatible endpoint."""

from grader_audit.judging.client import Completion, ModelClient, ModelError, Usage

__all__ = ["Completion", "ModelClient", "ModelError", "Usage"]
