"""Write the tables of the finance-ledger demo: a bitemporal ledger for January to June 2026, in USD.

Nothing is overwritten. `postings` is additive: a restatement is a further posting with an old
`effective_date` and a later `recorded_at`. Income is positive and costs are negative. `balances` is
semi-additive and versioned: the last row recorded for an account and a date replaces the earlier ones.

Run with `python scripts/demo_data/finance_ledger.py`. The committed data was made with Faker 40.83.0;
another version may draw other names, which the cases and answers would no longer match.
"""

from calendar import monthrange
from datetime import date, timedelta
from random import Random

from faker import Faker
from tables import DEMO, Row, write_table

DATA_DIR = DEMO / "finance-ledger/data"
SEED = 37
MONTH_ENDS = [date(2026, month, monthrange(2026, month)[1]) for month in range(1, 7)]
ENTITY_OFFSET = {"Americas": "-04:00", "Europe": "+01:00", "Asia": "+08:00"}
CHANNELS = ["branch", "online", "broker"]
# The range of one monthly posting, in whole dollars.
INCOME = {"advisory_fees": (4_000, 42_000), "custody_fees": (1_000, 12_000), "fx_fees": (200, 5_000)}
COSTS = {
    "payroll": (150_000, 190_000),
    "rent": (24_000, 38_000),
    "software": (9_000, 30_000),
    "travel": (2_000, 16_000),
}
# Account, line, effective date, recorded at, amount, reason. The second one is recorded on 10 May
# in New York, which is already 11 May in UTC.
RESTATEMENTS = [
    (4, "advisory_fees", "2026-03-31", "2026-04-22 10:05:00-04:00", "-18250.00", "billing_error"),
    (7, "advisory_fees", "2026-03-31", "2026-05-10 21:30:00-04:00", "-9400.50", "duplicate_invoice"),
    (2, "custody_fees", "2026-02-28", "2026-05-19 09:12:00+01:00", "6120.75", "late_invoice"),
    (9, "fx_fees", "2026-04-30", "2026-06-12 16:40:00+08:00", "-1875.20", "billing_error"),
    (5, "advisory_fees", "2026-06-30", "2026-07-24 11:00:00+01:00", "-22600.00", "fee_rebate"),
    (12, "custody_fees", "2026-05-31", "2026-08-04 14:25:00+08:00", "3310.40", "late_invoice"),
]
# Account, balance date, recorded at, corrected balance.
BALANCE_CORRECTIONS = [
    (1, "2026-03-31", "2026-04-28 15:20:00-04:00", "12480315.66"),
    (8, "2026-06-30", "2026-07-21 09:45:00+01:00", "7215940.08"),
]


def make_accounts(fake: Faker, rng: Random) -> list[Row]:
    """Twenty client accounts, and two test accounts that every metric leaves out."""
    kinds = ["Capital", "Trust", "Foundation", "Holdings", "Partners"]
    names = [f"{fake.unique.last_name()} {kinds[i % 5]}" for i in range(20)] + ["QA Sandbox", "UAT Dummy"]
    return [
        {
            "account_id": i + 1,
            "client": name,
            "entity": list(ENTITY_OFFSET)[i % 3],
            "channel": rng.choice(CHANNELS),
            "opened_on": date(2025, 12, 1) - timedelta(days=rng.randint(0, 2500)),
            "credit_limit_usd": None if i % 4 == 1 else rng.randint(2, 30) * 50_000,
            "is_test": i >= 20,
        }
        for i, name in enumerate(names)
    ]


def recorded_after(rng: Random, day: date, entity: str) -> str:
    """An office-hours timestamp one to four days after `day`, at the entity's fixed UTC offset."""
    recorded = day + timedelta(days=rng.randint(1, 4))
    return f"{recorded} {rng.randint(9, 17):02d}:{rng.randint(0, 59):02d}:00{ENTITY_OFFSET[entity]}"


def make_postings(rng: Random, accounts: list[Row]) -> list[Row]:
    """Monthly fees by client and costs by entity, then the restatements. Costs have no account."""
    rows: list[Row] = []

    def post(*values: object) -> None:
        columns = ["entity", "account_id", "line", "effective_date", "recorded_at", "amount_usd", "reason"]
        rows.append({"posting_id": f"JE-{len(rows) + 1:04d}", **dict(zip(columns, values, strict=True))})

    for day in MONTH_ENDS:
        for entity in ENTITY_OFFSET:
            for account in (account for account in accounts if account["entity"] == entity):
                for line, bounds in INCOME.items():
                    if line == "fx_fees" and account["account_id"] in (3, 10, 17):
                        continue
                    recorded = recorded_after(rng, day, entity)
                    amount = f"{rng.uniform(*bounds):.2f}"
                    post(entity, account["account_id"], line, day, recorded, amount, None)
            for line, bounds in COSTS.items():
                recorded = recorded_after(rng, day, entity)
                post(entity, None, line, day, recorded, f"{-rng.uniform(*bounds):.2f}", None)
    for account_id, *rest in RESTATEMENTS:
        post(accounts[account_id - 1]["entity"], account_id, *rest)
    return rows


def make_balances(rng: Random, accounts: list[Row]) -> list[Row]:
    """Month-end balances, then their corrections. Accounts 6 and 15 are overdrawn from May."""
    rows: list[tuple[object, ...]] = []
    for account in accounts:
        balance = 99_000_000.0 if account["is_test"] else rng.uniform(800_000, 16_000_000)
        for day in MONTH_ENDS:
            balance *= rng.uniform(0.92, 1.1)
            is_overdrawn = account["account_id"] in (6, 15) and day.month >= 5
            shown = -rng.uniform(8_000, 90_000) if is_overdrawn else balance
            recorded = recorded_after(rng, day, str(account["entity"]))
            rows.append((account["account_id"], day, recorded, f"{shown:.2f}"))
    columns = ["account_id", "balance_date", "recorded_at", "balance_usd"]
    return [dict(zip(columns, row, strict=True)) for row in [*rows, *BALANCE_CORRECTIONS]]


def main() -> None:
    rng = Random(SEED)
    fake = Faker("en_US")
    fake.seed_instance(SEED)
    accounts = make_accounts(fake, rng)
    write_table(DATA_DIR, "accounts", accounts)
    write_table(DATA_DIR, "postings", make_postings(rng, accounts))
    write_table(DATA_DIR, "balances", make_balances(rng, accounts))


if __name__ == "__main__":
    main()
