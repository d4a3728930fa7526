"""What certificates add to a report: tuning against holdout, and versions over time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC

from grader_audit.certification.certificate import Certificate
from grader_audit.measure.intervals import Rate
from grader_audit.measure.run import GraderInfo
from grader_audit.measure.summary import SOURCES
from grader_audit.reporting.table import Column, Plot, Table, count_column, rate_column
from grader_audit.reporting.words import percent

_RATES = (rate_column("False pass"), rate_column("False fail"))


@dataclass(frozen=True)
class History:
    """The certificates of one grader in the report, oldest first."""

    grader: GraderInfo
    certificates: Sequence[Certificate]

    @property
    def current(self) -> Certificate:
        """The latest for the audited version, or else the latest of all."""
        same = [each for each in self.certificates if each.grader.fingerprint == self.grader.fingerprint]
        return (same or self.certificates)[-1]

    @property
    def sentence(self) -> str:
        current = self.current
        same = current.grader.fingerprint == self.grader.fingerprint
        version = "this version" if same else "another fingerprint than the one audited here"
        expiry = f" Valid until {current.expires.astimezone(UTC):%Y-%m-%d}." if current.expires else ""
        return f"Certificate of {_day(current)}, for {version}: {current.verdict}.{expiry}"

    @property
    def exhibits(self) -> list[Plot | Table]:
        found = [*_tuning_against_holdout(self.current), _checks(self.current), *_versions(self.certificates)]
        return [exhibit for exhibit in found if exhibit.rows]


def histories_of(graders: Sequence[GraderInfo], certificates: Sequence[Certificate]) -> list[History]:
    """A certificate belongs to a grader with its fingerprint, or one that is given in the same way."""
    histories = []
    for grader in {grader.fingerprint: grader for grader in reversed(graders)}.values():
        same = {c.grader.given for c in certificates if c.grader.fingerprint == grader.fingerprint}
        own = [c for c in certificates if c.grader.given in {grader.use, grader.name, *same}]
        if own:
            histories.append(History(grader, own))
    return histories[::-1]


def _day(certificate: Certificate) -> str:
    return f"{certificate.issued.astimezone(UTC):%Y-%m-%d}"


def _tuning_against_holdout(certificate: Certificate) -> Iterator[Plot | Table]:
    rows = [
        (source, side, rates.false_pass, rates.false_fail)
        for source in SOURCES
        for side, measured in (("tuning", certificate.tuning), ("holdout", certificate.holdout))
        if measured and (rates := measured.sources.get(source))
    ]
    name, title = "tuning-holdout", "Tuning against holdout"
    note = "With two-sided 95% intervals."
    if not certificate.holdout:
        note += " The tuning run did not pass, so the holdout was not opened."
    yield Plot(name, title, [(f"{source}, {side}", wrong, right) for source, side, wrong, right in rows])
    yield Table(name, title, note, [Column("Answers"), Column("Cases"), *_RATES], rows)


def _checks(certificate: Certificate) -> Table:
    columns = [Column("Check"), Column("Status")]
    columns += [
        *(Column(title, percent) for title in ("Value", "Low", "High", "Limit")),
        count_column("Cases"),
    ]
    rows = [
        (check.id, check.status, check.value, check.low, check.high, check.limit, check.cases)
        for check in certificate.checks
        if check.status in ("failed", "unsettled")
    ]
    return Table(
        "checks", "Checks failed or unsettled", "Low and High are one-sided 95% bounds.", columns, rows
    )


def _versions(certificates: Sequence[Certificate]) -> Iterator[Plot | Table]:
    rows = []
    lines: dict[str, list[tuple[str, Rate, Rate]]] = {source: [] for source in SOURCES}
    for each in certificates:
        start = _day(each), each.grader.fingerprint[:8], each.verdict, each.holdout_name
        for source, rates in each.holdout.sources.items() if each.holdout else ():
            rows.append((*start, source, rates.false_pass, rates.false_fail))
            label = f"{start[0]} {start[1]} on {each.holdout_name}{' (DEMO)' * each.demo}"
            lines[source].append((label, rates.false_pass, rates.false_fail))
        if not each.holdout:
            rows.append((*start, "holdout not opened", Rate(), Rate()))
    for source, versions in lines.items():
        if len(versions) > 1:
            yield Plot(f"versions-{source}", f"Versions over time, on the holdout ({source})", versions)
    columns = [*map(Column, ("Issued", "Fingerprint", "Outcome", "Holdout", "Answers")), *_RATES]
    note = "Holdout rates of every certificate. Rates on different holdouts are not a paired comparison."
    yield Table("versions", "Versions over time", note, columns, rows)
