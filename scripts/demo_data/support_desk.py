"""Write the tables of the support-desk demo: a help desk as it stood on 6 July 2026, times in UTC.

Run with `python scripts/demo_data/support_desk.py`. The committed data was made with Faker 40.83.0;
another version may draw other names, which the cases and answers would no longer match.
"""

from datetime import date, datetime, timedelta
from random import Random

from faker import Faker
from tables import DEMO, Row, write_table

DATA_DIR = DEMO / "support-desk/data"
SEED = 23
START = datetime.fromisoformat("2026-01-01 00:00:00")
SNAPSHOT = datetime.fromisoformat("2026-07-06 00:00:00")
TEAMS = ["Frontline", "Technical", "Accounts"]
PLANS = ["Free", "Pro", "Business"]
CATEGORIES = ["billing", "login", "bug_report", "how_to", "data_export"]
CHANNEL_REPLY_SECONDS = {"email": 9000, "chat": 240, "phone": 70, "web_form": 14000}
PRIORITY_HOURS = {"urgent": 5, "high": 14, "normal": 34, "low": 70}


def make_agents(fake: Faker, rng: Random) -> list[Row]:
    """Nine agents; the last two share a first name."""
    names = [f"{fake.first_name()} {fake.last_name()}" for _ in range(7)] + ["Zoë Lindqvist", "Zoë Okafor"]
    return [
        {
            "agent_id": i + 1,
            "agent": name,
            "team": TEAMS[i % 3],
            "started_on": date(2025, 12, 1) - timedelta(days=rng.randint(0, 1400)),
        }
        for i, name in enumerate(names)
    ]


def make_customers(fake: Faker) -> list[Row]:
    """Forty-five customers, exactly 20 of them on the Pro plan."""
    plans = [PLANS[0]] * 14 + [PLANS[1]] * 20 + [PLANS[2]] * 11
    trades = ["Dental", "Media", "Foods", "Travel", "Studio", "Motors"]
    return [
        {"customer_id": i + 1, "customer": f"{fake.unique.last_name()} {trades[i % 6]}", "plan": plan}
        for i, plan in enumerate(plans)
    ]


def make_ticket(rng: Random, number: int, opened: datetime) -> Row:
    """One ticket. Phone tickets are never surveyed, and the first two customers never write in."""
    channel = rng.choices(list(CHANNEL_REPLY_SECONDS), weights=[8, 6, 3, 3])[0]
    priority = rng.choices(list(PRIORITY_HOURS), weights=[1, 4, 10, 5])[0]
    reply_seconds = round(CHANNEL_REPLY_SECONDS[channel] * rng.lognormvariate(0, 0.6))
    work_seconds = round(PRIORITY_HOURS[priority] * 3600 * rng.lognormvariate(0, 0.7))
    resolved = opened + timedelta(seconds=reply_seconds + work_seconds)
    is_solved = resolved <= SNAPSHOT and rng.random() > 0.012
    is_rated = is_solved and channel != "phone" and rng.random() < 0.55
    return {
        "ticket_id": f"TCK-{number:04d}",
        "customer_id": rng.randint(3, 45),
        "agent_id": rng.randint(1, 9),
        "channel": channel,
        "priority": priority,
        "category": rng.choices(CATEGORIES, weights=[6, 5, 4, 7, 2])[0],
        "status": "solved" if is_solved else rng.choice(["open", "pending", "on_hold"]),
        "opened_at": opened,
        "resolved_at": resolved if is_solved else None,
        "first_response_seconds": reply_seconds,
        "escalated": rng.random() < 0.08,
        "reopened": is_solved and rng.random() < 0.05,
        "csat": rng.choices([1, 2, 3, 4, 5], weights=[1, 1, 3, 7, 9])[0] if is_rated else None,
    }


def main() -> None:
    rng = Random(SEED)
    fake = Faker("en_US")
    fake.seed_instance(SEED)
    write_table(DATA_DIR, "agents", make_agents(fake, rng))
    write_table(DATA_DIR, "customers", make_customers(fake))
    span = int((SNAPSHOT - START).total_seconds()) - 86_400
    opened = sorted(START + timedelta(seconds=rng.randint(0, span)) for _ in range(1640))
    write_table(DATA_DIR, "tickets", [make_ticket(rng, i + 1, moment) for i, moment in enumerate(opened)])
    write_table(
        DATA_DIR,
        "sla_targets",
        [{"priority": name, "resolution_hours": hours * 2} for name, hours in PRIORITY_HOURS.items()],
    )


if __name__ == "__main__":
    main()
