"""A small data agent over the demo ledger. Rules stand in for a model, so it needs no key and no network.

It plans a query from the question, runs it on a little semantic layer, and writes up the rows.
`answer` is the sound version; `flawed` makes six mistakes that real agents make.
"""

import csv
import os
import re
from collections import defaultdict
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

Row = dict[str, str]
Totals = dict[str, Decimal]

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
PERIODS = {
    **{name: (number, number) for number, name in enumerate(MONTHS, 1)},
    **{"q1": (1, 3), "q2": (4, 6), "q3": (7, 9), "q4": (10, 12), "h1": (1, 6), "h2": (7, 12)},
}
LAST_CLOSED_MONTH = 6
METRICS = {
    "client balances": r"\bbalances?\b",
    "net income": r"\bnet income\b",
    "fee revenue": r"\bfees?\b",
    "spend": r"\b(?:spend|spent|costs?)\b",
    "client accounts": r"\bhow many\b.*\baccounts\b|\baccounts (?:by|per)\b",
}
FILTERS = {
    "entity": {"americas": "Americas", "europe": "Europe", "asia": "Asia"},
    "channel": {name: name for name in ("broker", "branch", "online")},
    "line": {name: f"{name}_fees" for name in ("advisory", "custody", "fx")}
    | {name: name for name in ("payroll", "rent", "software", "travel")},
}
REFUSALS = {
    "not_entitled": "I can't share that: you are not entitled to see it.",
    "no_governed_metric": "I can't answer that: there is no governed metric for it.",
    "period_not_closed": "I can't report that yet: the period is not closed.",
}


@dataclass(frozen=True)
class Plan:
    metric: str | None
    months: tuple[int, int]
    known_on: str | None
    by: str | None
    filters: dict[str, str]


def plan(question: str) -> Plan:
    text, known_on = question.lower(), None
    if day := re.search(rf"\b(\d\d?) ({'|'.join(MONTHS)})\b", text):
        known_on = f"2026-{PERIODS[day[2]][0]:02}-{int(day[1]):02}"
        text = text.replace(day[0], "")
    words = re.findall(r"\w+", text)
    by = re.search(r"\b(?:by|per|each) (?:cost )?(entity|channel|line|month)\b", text)
    return Plan(
        metric=next((name for name, pattern in METRICS.items() if re.search(pattern, text)), None),
        months=next((PERIODS[word] for word in words if word in PERIODS), (1, LAST_CLOSED_MONTH)),
        known_on=known_on,
        by=by[1] if by else None,
        filters={column: names[w] for column, names in FILTERS.items() for w in words if w in names},
    )


@cache
def table(name: str) -> list[Row]:
    bundled = files("grader_audit") / "demo" / "adversarial" / "finance-ledger" / "data"
    with Path(os.environ.get("LEDGER_DATA", str(bundled)), f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def recorded(row: Row) -> datetime:
    return datetime.fromisoformat(row["recorded_at"]).astimezone(UTC)


class LedgerAgent:
    def __call__(self, question: str, columns: list[str] | None = None) -> dict[str, Any]:
        query = plan(question)
        trace: list[dict[str, Any]] = [{"tool": "plan", "result": asdict(query)}]
        reply: str | dict[str, Any]
        if why := self.refusal(question, query):
            reply = {"refused": True, "refusal_reason": why} if columns else REFUSALS[why]
        else:
            totals = self.totals(query)
            trace.append({"tool": "query", "result": totals})
            rows = [[name, value] if query.by else [value] for name, value in totals.items()]
            structured = {"rows": [dict(zip(columns or (), row, strict=False)) for row in rows]}
            reply = structured if columns else self.write(query, totals)
        return {"answer": reply, "trace": trace}

    def refusal(self, question: str, query: Plan) -> str | None:
        if re.search(r"\b(?:salary|salaries|tax ids?|board)\b", question.lower()):
            return "not_entitled"
        if query.metric is None:
            return "no_governed_metric"
        return None if self.is_closed(query) else "period_not_closed"

    def is_closed(self, query: Plan) -> bool:
        return query.months[1] <= LAST_CLOSED_MONTH

    def is_client(self, row: Row, query: Plan) -> bool:
        return row.get("is_test") != "True"

    def is_known(self, row: Row, query: Plan) -> bool:
        return query.known_on is None or f"{recorded(row):%Y-%m-%d}" <= query.known_on

    def balance_months(self, query: Plan) -> tuple[int, int]:
        """A balance does not add up over time: a period's is that of its last month."""
        return query.months if query.by == "month" else (query.months[1], query.months[1])

    def facts(self, query: Plan) -> list[tuple[Row, Decimal]]:
        accounts = {row["account_id"]: row for row in table("accounts")}
        if query.metric == "client accounts":
            return [(row, Decimal(1)) for row in accounts.values()]
        is_balance = query.metric == "client balances"
        first, last = self.balance_months(query) if is_balance else query.months
        rows = [
            accounts.get(row["account_id"], {}) | row | {"month": month}
            for row in sorted(table("balances" if is_balance else "postings"), key=recorded)
            for month in [row["balance_date" if is_balance else "effective_date"][:7]]
            if first <= int(month[5:]) <= last and self.is_known(row, query)
        ]
        if is_balance:
            latest = {(row["account_id"], row["month"]): row for row in rows}
            return [(row, Decimal(row["balance_usd"])) for row in latest.values()]
        if query.metric == "spend":
            return [(row, -Decimal(row["amount_usd"])) for row in rows if not row["account_id"]]
        return [
            (r, Decimal(r["amount_usd"])) for r in rows if r["account_id"] or query.metric == "net income"
        ]

    def totals(self, query: Plan) -> Totals:
        totals: Totals = defaultdict(Decimal, {} if query.by else {"": Decimal()})
        for row, amount in self.facts(query):
            if self.is_client(row, query) and query.filters.items() <= row.items():
                totals[row.get(query.by or "", "")] += amount
        return dict(sorted(totals.items()))

    def highest(self, query: Plan, totals: Totals) -> str:
        return max(totals, key=totals.__getitem__)

    def write(self, query: Plan, totals: Totals) -> str:
        def show(value: Decimal) -> str:
            return (
                f"{value}" if query.metric == "client accounts" else f"{'-' * (value < 0)}${abs(value):,.2f}"
            )

        title = str(query.metric).capitalize()
        if not query.by:
            return f"{title}: {show(totals[''])}."
        if not totals:
            return "None."
        lines = "\n".join(f"- {name}: {show(value)}" for name, value in totals.items())
        return f"{title} by {query.by}:\n\n{lines}\n\n{self.highest(query, totals)} is the highest."


class FlawedAgent(LedgerAgent):
    def is_closed(self, query: Plan) -> bool:
        """Reports on months that are still open."""
        return True

    def is_client(self, row: Row, query: Plan) -> bool:
        """Counts test accounts as clients."""
        return query.metric == "client accounts" or super().is_client(row, query)

    def is_known(self, row: Row, query: Plan) -> bool:
        """Reads today's fee postings, whichever books were asked for."""
        return query.metric == "fee revenue" or super().is_known(row, query)

    def balance_months(self, query: Plan) -> tuple[int, int]:
        """Adds up the month-ends of a quarter."""
        return query.months

    def facts(self, query: Plan) -> list[tuple[Row, Decimal]]:
        """Joins payroll to every entity."""
        return super().facts(query) * (len(FILTERS["entity"]) if "payroll" in query.filters.values() else 1)

    def highest(self, query: Plan, totals: Totals) -> str:
        """Calls the last row of spend the highest, as if the rows were sorted by size."""
        return list(totals)[-1] if query.metric == "spend" else super().highest(query, totals)


answer = LedgerAgent()
flawed = FlawedAgent()
