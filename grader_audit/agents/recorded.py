"""An agent whose answers were recorded in a file: a case's first answer is its first repeat."""

from collections import defaultdict
from pathlib import Path

from grader_audit.agents.calling import Agent
from grader_audit.agents.messages import Request, Response, failure, read_response
from grader_audit.cases import InputError, fields
from grader_audit.cases.answers import answer_records
from grader_audit.cases.errors import at


class RecordedAgent(Agent):
    def __init__(self, name: str, path: Path) -> None:
        super().__init__(name, 0)
        self.sources = {f"file:{path.resolve()}"}
        self.answers: dict[str, list[Response]] = defaultdict(list)
        for place, record in answer_records(path):
            with at(place):
                case_id = fields.required(record, "case_id", fields.text)
                if "answer" not in record and "error" not in record:
                    raise InputError("has no 'answer'; add one, or an 'error'")
                if record.get("kind") == "agent_error":
                    record = {"error": record.get("why") or "recorded as an error"}
                response = read_response(record)
                # A fault in the file is not the agent's.
                if response.error and not record.get("error") and record.get("answer") is not None:
                    raise InputError(f"{response.error}; correct it")
            self.answers[case_id].append(response)
        if not self.answers:
            raise InputError(f"{path}: holds no answers; add one for each case")

    def _ask(self, request: Request) -> Response:
        recorded = self.answers.get(request.case_id, [])
        return (
            recorded[request.repeat] if request.repeat < len(recorded) else failure("no answer was recorded")
        )
