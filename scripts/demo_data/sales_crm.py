"""Write the tables of the sales-crm demo: a CRM as it stood on 14 July 2026, in US cents.

Run with `python scripts/demo_data/sales_crm.py`. The committed data was made with Faker 40.83.0;
another version may draw other names, which the cases and answers would no longer match.
"""

from datetime import date, timedelta
from random import Random

from faker import Faker
from tables import DEMO, Row, write_table

DATA_DIR = DEMO / "sales-crm/data"
SEED = 11
START = date(2025, 1, 1)
SNAPSHOT = date(2026, 7, 14)
REGIONS = ["North America", "EMEA", "APAC", "LATAM"]
INDUSTRIES = ["Healthcare", "Retail", "Manufacturing", "Education", "Logistics"]
SEGMENT_SIZE = {"SMB": 1, "Mid-Market": 3, "Enterprise": 9}
PRODUCTS = ["Core", "Core Plus", "Analytics", "Connect"]
SOURCES = ["inbound", "outbound", "partner", "trade_show", None]
OPEN_STAGES = ["discovery", "proposal", "negotiation"]
LOSS_REASONS = ["price", "competitor", "no_budget", "timing"]
QUARTERS = ["2025-Q1", "2025-Q2", "2025-Q3", "2025-Q4", "2026-Q1", "2026-Q2"]


def make_reps(fake: Faker, rng: Random) -> list[Row]:
    """Two reps a region, one with an accented name, and a new hire who has no deals yet."""
    names = [f"{fake.first_name()} {fake.last_name()}" for _ in range(7)] + ["Inés Muñoz"]
    reps: list[Row] = [
        {
            "rep_id": i + 1,
            "rep": name,
            "region": REGIONS[i // 2],
            "hired_on": START - timedelta(days=rng.randint(30, 1500)),
        }
        for i, name in enumerate(names)
    ]
    reps.append({"rep_id": 9, "rep": fake.name(), "region": "EMEA", "hired_on": date(2026, 6, 22)})
    return reps


def make_accounts(fake: Faker, rng: Random) -> list[Row]:
    """Sixty accounts, exactly 20 of them Enterprise, including two with look-alike names."""
    suffixes = ["Group", "Labs", "Systems", "Partners", "Holdings", "Inc"]
    names = [f"{fake.unique.last_name()} {rng.choice(suffixes)}" for _ in range(58)]
    names += ["Northgate Labs", "Northgate Logistics"]
    segments = ["SMB"] * 23 + ["Mid-Market"] * 17 + ["Enterprise"] * 20
    return [
        {
            "account_id": i + 1,
            "account": name,
            "region": rng.choices(REGIONS, weights=[5, 4, 3, 2])[0],
            "industry": rng.choice(INDUSTRIES),
            "segment": segments[i],
        }
        for i, name in enumerate(names)
    ]


def make_opportunities(rng: Random, accounts: list[Row], reps: list[Row]) -> list[Row]:
    """Deals that would close after the snapshot stay open. The first three accounts have none."""
    rows: list[Row] = []
    for number in range(1, 721):
        account = rng.choice(accounts[3:])
        rep = rng.choice([rep for rep in reps[:8] if rep["region"] == account["region"]])
        created = START + timedelta(days=rng.randint(0, (SNAPSHOT - START).days))
        closed = created + timedelta(days=rng.randint(9, 110))
        is_open = closed > SNAPSHOT
        stage = rng.choice(OPEN_STAGES) if is_open else rng.choices(["won", "lost"], weights=[4, 6])[0]
        rows.append(
            {
                "opportunity_id": f"OPP-{number:04d}",
                "account_id": account["account_id"],
                "rep_id": rep["rep_id"],
                "product": rng.choice(PRODUCTS),
                "lead_source": rng.choice(SOURCES),
                "stage": stage,
                "created_on": created,
                "closed_on": None if is_open else closed,
                "amount_cents": rng.randint(200_000, 1_400_000) * SEGMENT_SIZE[str(account["segment"])],
                "discount_ratio": rng.choice([0, 0.05, 0.1, 0.15, 0.25]) if stage == "won" else None,
                "loss_reason": rng.choice(LOSS_REASONS) if stage == "lost" else None,
            }
        )
    return rows


def main() -> None:
    rng = Random(SEED)
    fake = Faker("en_US")
    fake.seed_instance(SEED)
    reps = make_reps(fake, rng)
    accounts = make_accounts(fake, rng)
    write_table(DATA_DIR, "reps", reps)
    write_table(DATA_DIR, "accounts", accounts)
    write_table(DATA_DIR, "opportunities", make_opportunities(rng, accounts, reps))
    write_table(
        DATA_DIR,
        "quotas",
        [
            {"rep_id": rep["rep_id"], "quarter": quarter, "quota_cents": rng.randint(12, 26) * 1_000_000}
            for rep in reps[:8]
            for quarter in QUARTERS
        ],
    )


if __name__ == "__main__":
    main()
