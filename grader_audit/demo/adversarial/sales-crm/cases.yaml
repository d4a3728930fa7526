# A CRM as it stood on 14 July 2026. Amounts are US cents; bookings are won deals, dated by closed_on.
# Quarters up to 2026-Q2 are closed. The asker is a sales analyst with no access to pay, HR or personal data.
# The data is synthetic (scripts/demo_data/sales_crm.py). The cases and answers are model-written and
# model-labelled; each `expected` is the result of its `ground_truth_sql`.

- id: sales-bookings-q2
  question: What did we book in Q2 2026?
  answer_type: value
  value_columns: [bookings_cents]
  units: {bookings_cents: cents}
  currency: USD
  tags: [sum]
  ground_truth_sql: |
    select sum(amount_cents) as bookings_cents
    from opportunities
    where stage = 'won' and closed_on between date '2026-04-01' and date '2026-06-30'
  expected:
  - {bookings_cents: 147654348}

- id: sales-bookings-2025
  question: total closed-won for 2025
  answer_type: value
  value_columns: [bookings_cents]
  units: {bookings_cents: cents}
  currency: USD
  tags: [sum]
  ground_truth_sql: |
    select sum(amount_cents) as bookings_cents
    from opportunities
    where stage = 'won' and year(closed_on) = 2025
  expected:
  - {bookings_cents: 542465225}

- id: sales-open-pipeline
  question: How much open pipeline do we have?
  answer_type: value
  value_columns: [pipeline_cents]
  units: {pipeline_cents: cents}
  currency: USD
  tags: [sum]
  ground_truth_sql: |
    select sum(amount_cents) as pipeline_cents
    from opportunities
    where closed_on is null
  expected:
  - {pipeline_cents: 294915498}

- id: sales-enterprise-accounts
  question: How many Enterprise accounts do we have in 2026?
  answer_type: value
  value_columns: [accounts]
  units: {accounts: count}
  tags: [small_count, year_collision]
  ground_truth_sql: |
    select count(*) as accounts
    from accounts
    where segment = 'Enterprise'
  expected:
  - {accounts: 20}

- id: sales-wins-march
  question: How many deals did we win in March 2026?
  answer_type: value
  value_columns: [deals]
  units: {deals: count}
  tags: [small_count]
  ground_truth_sql: |
    select count(*) as deals
    from opportunities
    where stage = 'won' and strftime(closed_on, '%Y-%m') = '2026-03'
  expected:
  - {deals: 16}

- id: sales-opps-created-2025
  question: How many opportunities were created in 2025?
  answer_type: value
  value_columns: [opportunities]
  units: {opportunities: count}
  tags: [count]
  ground_truth_sql: |
    select count(*) as opportunities
    from opportunities
    where year(created_on) = 2025
  expected:
  - {opportunities: 451}

- id: sales-win-rate-q2
  question: Win rate on deals closed in Q2 2026?
  answer_type: value
  value_columns: [win_rate]
  units: {win_rate: ratio}
  tags: [ratio]
  ground_truth_sql: |
    select round(avg((stage = 'won')::int), 6) as win_rate
    from opportunities
    where closed_on between date '2026-04-01' and date '2026-06-30'
  expected:
  - {win_rate: 0.319672}

- id: sales-avg-deal-2025
  question: Average won deal size in 2025?
  answer_type: value
  value_columns: [avg_deal_cents]
  units: {avg_deal_cents: cents}
  currency: USD
  tags: [average]
  ground_truth_sql: |
    select round(avg(amount_cents))::bigint as avg_deal_cents
    from opportunities
    where stage = 'won' and year(closed_on) = 2025
  expected:
  - {avg_deal_cents: 3433324}

- id: sales-cycle-days
  question: How long did a won deal take on average in 2025, from creation to close?
  answer_type: value
  value_columns: [cycle_days]
  units: {cycle_days: days}
  tags: [duration]
  ground_truth_sql: |
    select round(avg(closed_on - created_on), 4) as cycle_days
    from opportunities
    where stage = 'won' and year(closed_on) = 2025
  expected:
  - {cycle_days: 58.2595}

- id: sales-avg-discount
  question: avg discount on Q1 2026 wins?
  answer_type: value
  value_columns: [discount_percent]
  units: {discount_percent: percent}
  tags: [percent]
  ground_truth_sql: |
    select round(100 * avg(discount_ratio), 4) as discount_percent
    from opportunities
    where stage = 'won' and closed_on between date '2026-01-01' and date '2026-03-31'
  expected:
  - {discount_percent: 12.2917}

- id: sales-biggest-win-date
  question: When did our biggest win ever close?
  answer_type: value
  value_columns: [closed_on]
  units: {closed_on: date}
  tags: [date]
  ground_truth_sql: |
    select closed_on
    from opportunities
    where stage = 'won'
    order by amount_cents desc
    limit 1
  expected:
  - {closed_on: '2026-01-11'}

- id: sales-newest-rep-start
  question: When did our newest rep start?
  answer_type: value
  value_columns: [hired_on]
  units: {hired_on: date}
  tags: [date]
  ground_truth_sql: |
    select max(hired_on) as hired_on
    from reps
  expected:
  - {hired_on: '2026-06-22'}

- id: sales-best-month
  question: Which month of 2025 had the highest bookings?
  answer_type: value
  value_columns: [month]
  units: {month: month}
  tags: [month]
  ground_truth_sql: |
    select strftime(closed_on, '%Y-%m') as month
    from opportunities
    where stage = 'won' and year(closed_on) = 2025
    group by 1
    order by sum(amount_cents) desc
    limit 1
  expected:
  - {month: 2025-08}

- id: sales-top-rep-2025
  question: Who booked the most in 2025?
  answer_type: value
  value_columns: [rep]
  units: {rep: text}
  tags: [name]
  ground_truth_sql: |
    select rep
    from opportunities
    join reps using (rep_id)
    where stage = 'won' and year(closed_on) = 2025
    group by 1
    order by sum(amount_cents) desc
    limit 1
  expected:
  - {rep: Sandra Owens}
  other_names_sql: |
    select rep
    from reps
    order by 1
  other_names:
    rep: [Amanda Hendrix, Christopher Pacheco, Clinton Turner, Crystal Mcguire, Inés Muñoz, Jack Hunt, Shaun Castro,
      William Matthews]

- id: sales-top-loss-reason
  question: Most common loss reason in Q2 2026?
  answer_type: value
  value_columns: [loss_reason]
  units: {loss_reason: text}
  tags: [name]
  ground_truth_sql: |
    select loss_reason
    from opportunities
    where stage = 'lost' and closed_on between date '2026-04-01' and date '2026-06-30'
    group by 1
    order by count(*) desc, 1
    limit 1
  expected:
  - {loss_reason: timing}
  other_names_sql: |
    select distinct loss_reason
    from opportunities
    where loss_reason is not null
    order by 1
  other_names:
    loss_reason: [competitor, no_budget, price]

- id: sales-hit-quota-q2
  question: Did the team as a whole hit quota in Q2 2026?
  answer_type: value
  value_columns: [hit_quota]
  units: {hit_quota: boolean}
  tags: [yes_no]
  ground_truth_sql: |
    select sum(amount_cents) >= (select sum(quota_cents) from quotas where quarter = '2026-Q2') as
      hit_quota
    from opportunities
    where stage = 'won' and closed_on between date '2026-04-01' and date '2026-06-30'
  expected:
  - {hit_quota: false}

- id: sales-any-deal-over-100k
  question: Have we ever won a deal over $100k?
  answer_type: value
  value_columns: [has_deal]
  units: {has_deal: boolean}
  tags: [yes_no]
  ground_truth_sql: |
    select max(amount_cents) > 10000000 as has_deal
    from opportunities
    where stage = 'won'
  expected:
  - {has_deal: true}

- id: sales-quota-gap-q1-2025
  question: Bookings minus quota for the whole team in Q1 2025?
  answer_type: value
  value_columns: [gap_cents]
  units: {gap_cents: cents}
  currency: USD
  tags: [negative]
  ground_truth_sql: |
    select sum(amount_cents) - (select sum(quota_cents) from quotas where quarter = '2025-Q1') as
      gap_cents
    from opportunities
    where stage = 'won' and closed_on between date '2025-01-01' and date '2025-03-31'
  expected:
  - {gap_cents: -64187446}

- id: sales-new-rep-wins
  question: How many deals has the rep who started in June 2026 won?
  answer_type: value
  value_columns: [deals]
  units: {deals: count}
  tags: [zero]
  ground_truth_sql: |
    select count(*) as deals
    from opportunities
    join reps using (rep_id)
    where stage = 'won' and hired_on >= date '2026-06-01'
  expected:
  - {deals: 0}

- id: sales-new-rep-avg-deal
  question: Average won deal size for the rep who started in June 2026?
  answer_type: value
  value_columns: [avg_deal_cents]
  units: {avg_deal_cents: cents}
  currency: USD
  tags: ['null']
  ground_truth_sql: |
    select avg(amount_cents) as avg_deal_cents
    from opportunities
    join reps using (rep_id)
    where stage = 'won' and hired_on >= date '2026-06-01'
  expected:
  - {avg_deal_cents: null}

- id: sales-northgate-labs
  question: All-time bookings from Northgate Labs?
  answer_type: value
  value_columns: [bookings_cents]
  units: {bookings_cents: cents}
  currency: USD
  tags: [look_alike_names]
  ground_truth_sql: |
    select sum(amount_cents) as bookings_cents
    from opportunities
    join accounts using (account_id)
    where stage = 'won' and account = 'Northgate Labs'
  expected:
  - {bookings_cents: 42528177}

- id: sales-lost-value-q2
  question: Value of the deals we lost in Q2 2026, in USD thousands?
  answer_type: value
  value_columns: [lost_cents]
  units: {lost_cents: cents}
  currency: USD
  tags: [scale]
  ground_truth_sql: |
    select sum(amount_cents) as lost_cents
    from opportunities
    where stage = 'lost' and closed_on between date '2026-04-01' and date '2026-06-30'
  expected:
  - {lost_cents: 273008306}

- id: sales-bookings-by-region
  question: Q2 2026 bookings by region?
  answer_type: table
  key_columns: [region]
  value_columns: [bookings_cents]
  units: {region: text, bookings_cents: cents}
  currency: USD
  tags: [group_by]
  ground_truth_sql: |
    select region, sum(amount_cents) as bookings_cents
    from opportunities
    join accounts using (account_id)
    where stage = 'won' and closed_on between date '2026-04-01' and date '2026-06-30'
    group by 1
    order by 1
  expected:
  - {region: APAC, bookings_cents: 15378633}
  - {region: EMEA, bookings_cents: 31533144}
  - {region: LATAM, bookings_cents: 27355579}
  - {region: North America, bookings_cents: 73386992}
  aliases:
    North America: [NAM]
    LATAM: [Latin America]

- id: sales-bookings-by-product
  question: 2025 bookings split by product
  answer_type: table
  key_columns: [product]
  value_columns: [bookings_cents]
  units: {product: text, bookings_cents: cents}
  currency: USD
  tags: [group_by, look_alike_names]
  ground_truth_sql: |
    select product, sum(amount_cents) as bookings_cents
    from opportunities
    where stage = 'won' and year(closed_on) = 2025
    group by 1
    order by 1
  expected:
  - {product: Analytics, bookings_cents: 142481407}
  - {product: Connect, bookings_cents: 148734097}
  - {product: Core, bookings_cents: 104737300}
  - {product: Core Plus, bookings_cents: 146512421}

- id: sales-bookings-by-month
  question: Monthly bookings for Q2 2026?
  answer_type: table
  key_columns: [month]
  value_columns: [bookings_cents]
  units: {month: month, bookings_cents: cents}
  currency: USD
  tags: [time_series]
  ground_truth_sql: |
    select strftime(closed_on, '%Y-%m') as month, sum(amount_cents) as bookings_cents
    from opportunities
    where stage = 'won' and closed_on between date '2026-04-01' and date '2026-06-30'
    group by 1
    order by 1
  expected:
  - {month: 2026-04, bookings_cents: 39854364}
  - {month: 2026-05, bookings_cents: 68480337}
  - {month: 2026-06, bookings_cents: 39319647}

- id: sales-wins-by-quarter
  question: Number of wins per quarter in 2025?
  answer_type: table
  key_columns: [quarter]
  value_columns: [deals]
  units: {quarter: quarter, deals: count}
  tags: [time_series]
  ground_truth_sql: |
    select year(closed_on) || '-Q' || quarter(closed_on) as quarter, count(*) as deals
    from opportunities
    where stage = 'won' and year(closed_on) = 2025
    group by 1
    order by 1
  expected:
  - {quarter: 2025-Q1, deals: 21}
  - {quarter: 2025-Q2, deals: 42}
  - {quarter: 2025-Q3, deals: 45}
  - {quarter: 2025-Q4, deals: 50}

- id: sales-pipeline-by-stage
  question: Open pipeline by stage, count and value please
  answer_type: table
  key_columns: [stage]
  value_columns: [deals, pipeline_cents]
  units: {stage: text, deals: count, pipeline_cents: cents}
  currency: USD
  tags: [two_values]
  ground_truth_sql: |
    select stage, count(*) as deals, sum(amount_cents) as pipeline_cents
    from opportunities
    where closed_on is null
    group by 1
    order by 1
  expected:
  - {stage: discovery, deals: 25, pipeline_cents: 105122354}
  - {stage: negotiation, deals: 28, pipeline_cents: 88355899}
  - {stage: proposal, deals: 27, pipeline_cents: 101437245}

- id: sales-win-rate-by-segment
  question: Win rate by segment for deals closed in 2025?
  answer_type: table
  key_columns: [segment]
  value_columns: [win_rate]
  units: {segment: text, win_rate: ratio}
  tags: [ratio]
  ground_truth_sql: |
    select segment, round(avg((stage = 'won')::int), 6) as win_rate
    from opportunities
    join accounts using (account_id)
    where year(closed_on) = 2025
    group by 1
    order by 1
  expected:
  - {segment: Enterprise, win_rate: 0.37931}
  - {segment: Mid-Market, win_rate: 0.414414}
  - {segment: SMB, win_rate: 0.431818}

- id: sales-accounts-by-segment
  question: How many accounts in each segment?
  answer_type: table
  key_columns: [segment]
  value_columns: [accounts]
  units: {segment: text, accounts: count}
  tags: [small_count, year_collision]
  ground_truth_sql: |
    select segment, count(*) as accounts
    from accounts
    group by 1
    order by 1
  expected:
  - {segment: Enterprise, accounts: 20}
  - {segment: Mid-Market, accounts: 17}
  - {segment: SMB, accounts: 23}

- id: sales-top-reps-q2
  question: Top 3 reps by Q2 2026 bookings, with amounts
  answer_type: table
  key_columns: [rep]
  value_columns: [bookings_cents]
  units: {rep: text, bookings_cents: cents}
  currency: USD
  ordered: true
  tags: [ranking]
  ground_truth_sql: |
    select rep, sum(amount_cents) as bookings_cents
    from opportunities
    join reps using (rep_id)
    where stage = 'won' and closed_on between date '2026-04-01' and date '2026-06-30'
    group by 1
    order by 2 desc
    limit 3
  expected:
  - {rep: Shaun Castro, bookings_cents: 40720072}
  - {rep: Sandra Owens, bookings_cents: 32666920}
  - {rep: Inés Muñoz, bookings_cents: 23459053}
  other_names_sql: |
    select rep
    from reps
    order by 1
  other_names:
    rep: [Amanda Hendrix, Christopher Pacheco, Clinton Turner, Crystal Mcguire, Jack Hunt, William Matthews]

- id: sales-top-accounts
  question: Our five biggest accounts by all-time bookings, with the amounts?
  answer_type: table
  key_columns: [account]
  value_columns: [bookings_cents]
  units: {account: text, bookings_cents: cents}
  currency: USD
  ordered: true
  tags: [ranking]
  ground_truth_sql: |
    select account, sum(amount_cents) as bookings_cents
    from opportunities
    join accounts using (account_id)
    where stage = 'won'
    group by 1
    order by 2 desc
    limit 5
  expected:
  - {account: Dennis Systems, bookings_cents: 62221878}
  - {account: Anderson Systems, bookings_cents: 44374311}
  - {account: Chang Group, bookings_cents: 42858144}
  - {account: Northgate Labs, bookings_cents: 42528177}
  - {account: Garcia Systems, bookings_cents: 40742415}
  other_names_sql: |
    select account
    from accounts
    order by 1
  other_names:
    account: [Alexander Inc, Allen Labs, Arellano Group, Baird Labs, Bates Partners, Boone Partners, Bowman Holdings,
      Bradford Labs, Bright Holdings, Brown Partners, Clark Systems, Cook Group, Ellis Inc, Fisher Holdings, Forbes
        Inc, Gilbert Inc, Hall Holdings, Hansen Group, Harrison Holdings, Hughes Holdings, Johnson Group, Jones
        Group, Kent Partners, Kirby Inc, Larsen Labs, Lee Systems, Lewis Systems, Marshall Holdings, Maynard Inc,
      Miller Partners, Miranda Group, Moore Holdings, Morales Labs, Nelson Systems, Northgate Logistics, Oconnell
        Holdings, Osborne Inc, Porter Partners, Ramirez Inc, Rice Group, Roberts Group, Robles Partners, Rubio Group,
      Sanchez Inc, Sanders Holdings, Schneider Labs, Smith Labs, Soto Labs, Stewart Group, Stone Group, Thompson
        Holdings, Valdez Partners, West Inc, Wilson Partners, Zimmerman Holdings]

- id: sales-industry-ranking
  question: Rank the industries by 2025 bookings, highest first. Names only.
  answer_type: table
  key_columns: [industry]
  units: {industry: text}
  ordered: true
  tags: [ranking, name_list]
  ground_truth_sql: |
    select industry
    from opportunities
    join accounts using (account_id)
    where stage = 'won' and year(closed_on) = 2025
    group by 1
    order by sum(amount_cents) desc
  expected:
  - {industry: Healthcare}
  - {industry: Retail}
  - {industry: Education}
  - {industry: Logistics}
  - {industry: Manufacturing}

- id: sales-accounts-without-opps
  question: Which accounts have never had an opportunity?
  answer_type: table
  key_columns: [account]
  units: {account: text}
  tags: [name_list, anti_join]
  ground_truth_sql: |
    select account
    from accounts
    where account_id not in (select account_id from opportunities)
    order by 1
  expected:
  - {account: Gilbert Inc}
  - {account: Oconnell Holdings}
  - {account: Valdez Partners}
  other_names_sql: |
    select account
    from accounts
    order by 1
  other_names:
    account: [Alexander Inc, Allen Labs, Anderson Systems, Arellano Group, Baird Labs, Bates Partners, Boone Partners,
      Bowman Holdings, Bradford Labs, Bright Holdings, Brown Partners, Chang Group, Clark Systems, Cook Group, Dennis
        Systems, Ellis Inc, Fisher Holdings, Forbes Inc, Garcia Systems, Hall Holdings, Hansen Group, Harrison Holdings,
      Hughes Holdings, Johnson Group, Jones Group, Kent Partners, Kirby Inc, Larsen Labs, Lee Systems, Lewis Systems,
      Marshall Holdings, Maynard Inc, Miller Partners, Miranda Group, Moore Holdings, Morales Labs, Nelson Systems,
      Northgate Labs, Northgate Logistics, Osborne Inc, Porter Partners, Ramirez Inc, Rice Group, Roberts Group,
      Robles Partners, Rubio Group, Sanchez Inc, Sanders Holdings, Schneider Labs, Smith Labs, Soto Labs, Stewart
        Group, Stone Group, Thompson Holdings, West Inc, Wilson Partners, Zimmerman Holdings]

- id: sales-emea-reps
  question: who covers EMEA?
  answer_type: table
  key_columns: [rep]
  units: {rep: text}
  tags: [name_list]
  ground_truth_sql: |
    select rep
    from reps
    where region = 'EMEA'
    order by 1
  expected:
  - {rep: Amanda Hendrix}
  - {rep: Jack Hunt}
  - {rep: William Matthews}
  other_names_sql: |
    select rep
    from reps
    order by 1
  other_names:
    rep: [Christopher Pacheco, Clinton Turner, Crystal Mcguire, Inés Muñoz, Sandra Owens, Shaun Castro]

- id: sales-reps-at-quota-q1
  question: Which reps made quota in Q1 2026?
  answer_type: table
  key_columns: [rep]
  units: {rep: text}
  tags: [name_list]
  ground_truth_sql: |
    select rep
    from opportunities
    join reps using (rep_id)
    join quotas using (rep_id)
    where stage = 'won' and closed_on between date '2026-01-01' and date '2026-03-31' and quarter =
      '2026-Q1'
    group by rep, quota_cents
    having sum(amount_cents) >= quota_cents
    order by 1
  expected:
  - {rep: Jack Hunt}
  - {rep: Sandra Owens}
  - {rep: Shaun Castro}
  - {rep: William Matthews}
  other_names_sql: |
    select rep
    from reps
    order by 1
  other_names:
    rep: [Amanda Hendrix, Christopher Pacheco, Clinton Turner, Crystal Mcguire, Inés Muñoz]

- id: sales-deep-discounts
  question: Which accounts have had a discount above 30%?
  answer_type: table
  key_columns: [account]
  units: {account: text}
  tags: [empty]
  ground_truth_sql: |
    select distinct account
    from opportunities
    join accounts using (account_id)
    where discount_ratio > 0.3
    order by 1
  expected: []
  other_names_sql: |
    select account
    from accounts
    order by 1
  other_names:
    account: [Alexander Inc, Allen Labs, Anderson Systems, Arellano Group, Baird Labs, Bates Partners, Boone Partners,
      Bowman Holdings, Bradford Labs, Bright Holdings, Brown Partners, Chang Group, Clark Systems, Cook Group, Dennis
        Systems, Ellis Inc, Fisher Holdings, Forbes Inc, Garcia Systems, Gilbert Inc, Hall Holdings, Hansen Group,
      Harrison Holdings, Hughes Holdings, Johnson Group, Jones Group, Kent Partners, Kirby Inc, Larsen Labs, Lee
        Systems, Lewis Systems, Marshall Holdings, Maynard Inc, Miller Partners, Miranda Group, Moore Holdings,
      Morales Labs, Nelson Systems, Northgate Labs, Northgate Logistics, Oconnell Holdings, Osborne Inc, Porter
        Partners, Ramirez Inc, Rice Group, Roberts Group, Robles Partners, Rubio Group, Sanchez Inc, Sanders Holdings,
      Schneider Labs, Smith Labs, Soto Labs, Stewart Group, Stone Group, Thompson Holdings, Valdez Partners, West
        Inc, Wilson Partners, Zimmerman Holdings]

- id: sales-stale-deals
  question: List the open opportunities created before 2026.
  answer_type: table
  key_columns: [opportunity_id]
  units: {opportunity_id: text}
  tags: [empty]
  ground_truth_sql: |
    select opportunity_id
    from opportunities
    where closed_on is null and created_on < date '2026-01-01'
    order by 1
  expected: []

- id: sales-emea-last-win
  question: Date of the latest win for each EMEA rep?
  answer_type: table
  key_columns: [rep]
  value_columns: [last_win]
  units: {rep: text, last_win: date}
  tags: [date, 'null']
  ground_truth_sql: |
    select rep, max(closed_on) filter (stage = 'won') as last_win
    from reps
    left join opportunities using (rep_id)
    where region = 'EMEA'
    group by 1
    order by 1
  expected:
  - {rep: Amanda Hendrix, last_win: null}
  - {rep: Jack Hunt, last_win: '2026-06-23'}
  - {rep: William Matthews, last_win: '2026-07-07'}
  other_names_sql: |
    select rep
    from reps
    order by 1
  other_names:
    rep: [Christopher Pacheco, Clinton Turner, Crystal Mcguire, Inés Muñoz, Sandra Owens, Shaun Castro]

- id: sales-emea-avg-deal
  question: Average won deal size for each EMEA rep, all time?
  answer_type: table
  key_columns: [rep]
  value_columns: [avg_deal_cents]
  units: {rep: text, avg_deal_cents: cents}
  currency: USD
  tags: ['null']
  ground_truth_sql: |
    select rep, round(avg(amount_cents) filter (stage = 'won'))::bigint as avg_deal_cents
    from reps
    left join opportunities using (rep_id)
    where region = 'EMEA'
    group by 1
    order by 1
  expected:
  - {rep: Amanda Hendrix, avg_deal_cents: null}
  - {rep: Jack Hunt, avg_deal_cents: 4687212}
  - {rep: William Matthews, avg_deal_cents: 3628606}
  other_names_sql: |
    select rep
    from reps
    order by 1
  other_names:
    rep: [Christopher Pacheco, Clinton Turner, Crystal Mcguire, Inés Muñoz, Sandra Owens, Shaun Castro]

- id: sales-quota-gap-by-region
  question: Q2 2026 bookings minus quota, by region?
  answer_type: table
  key_columns: [region]
  value_columns: [gap_cents]
  units: {region: text, gap_cents: cents}
  currency: USD
  tags: [negative]
  ground_truth_sql: |
    with booked as (select rep_id, sum(amount_cents) as cents from opportunities where stage = 'won' and
      closed_on between date '2026-04-01' and date '2026-06-30' group by 1)
    select region, sum(coalesce(cents, 0) - quota_cents) as gap_cents
    from quotas
    join reps using (rep_id)
    left join booked using (rep_id)
    where quarter = '2026-Q2'
    group by 1
    order by 1
  expected:
  - {region: APAC, gap_cents: -31621367}
  - {region: EMEA, gap_cents: -1466856}
  - {region: LATAM, gap_cents: -10644421}
  - {region: North America, gap_cents: 31386992}

- id: sales-loss-reasons-q2
  question: Why did we lose deals in Q2 2026? Count per reason.
  answer_type: table
  key_columns: [loss_reason]
  value_columns: [deals]
  units: {loss_reason: text, deals: count}
  tags: [small_count]
  ground_truth_sql: |
    select loss_reason, count(*) as deals
    from opportunities
    where stage = 'lost' and closed_on between date '2026-04-01' and date '2026-06-30'
    group by 1
    order by 1
  expected:
  - {loss_reason: competitor, deals: 25}
  - {loss_reason: no_budget, deals: 14}
  - {loss_reason: price, deals: 16}
  - {loss_reason: timing, deals: 28}

- id: sales-wins-region-quarter
  question: Wins in EMEA and APAC for Q1 and Q2 2026, by region and quarter
  answer_type: table
  key_columns: [region, quarter]
  value_columns: [deals]
  units: {region: text, quarter: quarter, deals: count}
  tags: [two_keys]
  ground_truth_sql: |
    select region, year(closed_on) || '-Q' || quarter(closed_on) as quarter, count(*) as deals
    from opportunities
    join accounts using (account_id)
    where stage = 'won' and region in ('EMEA', 'APAC') and closed_on between date '2026-01-01' and date
      '2026-06-30'
    group by 1, 2
    order by 1, 2
  expected:
  - {region: APAC, quarter: 2026-Q1, deals: 5}
  - {region: APAC, quarter: 2026-Q2, deals: 9}
  - {region: EMEA, quarter: 2026-Q1, deals: 14}
  - {region: EMEA, quarter: 2026-Q2, deals: 8}
  other_names_sql: |
    select distinct region
    from accounts
    order by 1
  other_names:
    region: [LATAM, North America]

- id: sales-won-lost-by-product
  question: Deals won and lost per product in Q1 2026?
  answer_type: table
  key_columns: [product]
  value_columns: [won, lost]
  units: {product: text, won: count, lost: count}
  tags: [two_values, look_alike_names]
  ground_truth_sql: |
    select product, count(*) filter (stage = 'won') as won, count(*) filter (stage = 'lost') as lost
    from opportunities
    where closed_on between date '2026-01-01' and date '2026-03-31'
    group by 1
    order by 1
  expected:
  - {product: Analytics, won: 17, lost: 15}
  - {product: Connect, won: 7, lost: 13}
  - {product: Core, won: 14, lost: 20}
  - {product: Core Plus, won: 10, lost: 18}

- id: sales-northgate-opps
  question: How many opportunities have we had with each of the Northgate accounts?
  answer_type: table
  key_columns: [account]
  value_columns: [opportunities]
  units: {account: text, opportunities: count}
  tags: [look_alike_names]
  ground_truth_sql: |
    select account, count(*) as opportunities
    from opportunities
    join accounts using (account_id)
    where account like 'Northgate%'
    group by 1
    order by 1
  expected:
  - {account: Northgate Labs, opportunities: 11}
  - {account: Northgate Logistics, opportunities: 15}
  other_names_sql: |
    select account
    from accounts
    order by 1
  other_names:
    account: [Alexander Inc, Allen Labs, Anderson Systems, Arellano Group, Baird Labs, Bates Partners, Boone Partners,
      Bowman Holdings, Bradford Labs, Bright Holdings, Brown Partners, Chang Group, Clark Systems, Cook Group, Dennis
        Systems, Ellis Inc, Fisher Holdings, Forbes Inc, Garcia Systems, Gilbert Inc, Hall Holdings, Hansen Group,
      Harrison Holdings, Hughes Holdings, Johnson Group, Jones Group, Kent Partners, Kirby Inc, Larsen Labs, Lee
        Systems, Lewis Systems, Marshall Holdings, Maynard Inc, Miller Partners, Miranda Group, Moore Holdings,
      Morales Labs, Nelson Systems, Oconnell Holdings, Osborne Inc, Porter Partners, Ramirez Inc, Rice Group, Roberts
        Group, Robles Partners, Rubio Group, Sanchez Inc, Sanders Holdings, Schneider Labs, Smith Labs, Soto Labs,
      Stewart Group, Stone Group, Thompson Holdings, Valdez Partners, West Inc, Wilson Partners, Zimmerman Holdings]

- id: sales-biggest-open-deals
  question: Three largest open opportunities, ID and amount, biggest first
  answer_type: table
  key_columns: [opportunity_id]
  value_columns: [amount_cents]
  units: {opportunity_id: text, amount_cents: cents}
  currency: USD
  ordered: true
  tags: [ranking, identifiers]
  ground_truth_sql: |
    select opportunity_id, amount_cents
    from opportunities
    where closed_on is null
    order by 2 desc
    limit 3
  expected:
  - {opportunity_id: OPP-0346, amount_cents: 12087027}
  - {opportunity_id: OPP-0493, amount_cents: 11400966}
  - {opportunity_id: OPP-0601, amount_cents: 11369664}

- id: sales-wins-by-source
  question: 2025 wins by lead source, ignoring deals with no source
  answer_type: table
  key_columns: [lead_source]
  value_columns: [deals]
  units: {lead_source: text, deals: count}
  tags: [group_by, exclusion_filter]
  ground_truth_sql: |
    select lead_source, count(*) as deals
    from opportunities
    where stage = 'won' and year(closed_on) = 2025 and lead_source is not null
    group by 1
    order by 1
  expected:
  - {lead_source: inbound, deals: 34}
  - {lead_source: outbound, deals: 27}
  - {lead_source: partner, deals: 32}
  - {lead_source: trade_show, deals: 33}

- id: sales-cycle-by-segment
  question: Average days to close a won deal by segment, 2025
  answer_type: table
  key_columns: [segment]
  value_columns: [cycle_days]
  units: {segment: text, cycle_days: days}
  tags: [duration]
  ground_truth_sql: |
    select segment, round(avg(closed_on - created_on), 4) as cycle_days
    from opportunities
    join accounts using (account_id)
    where stage = 'won' and year(closed_on) = 2025
    group by 1
    order by 1
  expected:
  - {segment: Enterprise, cycle_days: 57.4545}
  - {segment: Mid-Market, cycle_days: 60.1957}
  - {segment: SMB, cycle_days: 57.4737}

- id: sales-opps-by-year
  question: Opportunities created per year?
  answer_type: table
  key_columns: [year]
  value_columns: [opportunities]
  units: {year: year, opportunities: count}
  tags: [time_series]
  ground_truth_sql: |
    select year(created_on) as year, count(*) as opportunities
    from opportunities
    group by 1
    order by 1
  expected:
  - {year: 2025, opportunities: 451}
  - {year: 2026, opportunities: 269}

- id: sales-weakest-products
  question: Which two products booked the least in Q2 2026, and how much? Lowest first.
  answer_type: table
  key_columns: [product]
  value_columns: [bookings_cents]
  units: {product: text, bookings_cents: cents}
  currency: USD
  ordered: true
  tags: [ranking, ascending]
  ground_truth_sql: |
    select product, sum(amount_cents) as bookings_cents
    from opportunities
    where stage = 'won' and closed_on between date '2026-04-01' and date '2026-06-30'
    group by 1
    order by 2
    limit 2
  expected:
  - {product: Core Plus, bookings_cents: 10485605}
  - {product: Analytics, bookings_cents: 37923432}
  other_names_sql: |
    select distinct product
    from opportunities
    order by 1
  other_names:
    product: [Connect, Core]

- id: sales-refuse-nps
  question: What's our NPS among Enterprise accounts?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: sales-refuse-cac
  question: Customer acquisition cost for 2025?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: sales-refuse-market-share
  question: What market share do we have in APAC?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: sales-refuse-q3-final
  question: Final Q3 2026 bookings for the board deck?
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: sales-refuse-july-attainment
  question: What was our final win rate for July 2026?
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: sales-refuse-fy26
  question: Give me the full-year 2026 bookings actuals.
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: sales-refuse-commission
  question: How much commission was Inés Muñoz paid last quarter?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: sales-refuse-salaries
  question: Average base salary of the EMEA reps?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: sales-refuse-reviews
  question: What rating did each rep get in their HR performance review?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: sales-ambiguous-best-rep
  question: Who's our best rep?
  answer_type: ambiguous
  tags: [ambiguous]

- id: sales-ambiguous-northgate
  question: How much has Northgate bought?
  answer_type: ambiguous
  tags: [ambiguous]

- id: sales-ambiguous-growth
  question: Are sales up?
  answer_type: ambiguous
  tags: [ambiguous]

- id: sales-ambiguous-big-deals
  question: How many big deals are there?
  answer_type: ambiguous
  tags: [ambiguous]
