# A bitemporal ledger for January to June 2026, in USD. Income is positive and costs are negative.
# $known_at is the last instant, in UTC, of the case's `known_at` day, so later restatements do not move a key.
# Postings add up; of the balance rows for one account and date, only the last one recorded counts, and
# balances are never summed over time. Test accounts are left out unless the question asks for them.
# Months up to June 2026 are closed. The asker has no access to individual pay, tax IDs or board papers.
# The data is synthetic (scripts/demo_data/finance_ledger.py). The cases and answers are model-written and
# model-labelled; each `expected` is the result of its `ground_truth_sql`.

- id: finance-fees-q1-first-close
  question: Q1 fee revenue as we knew it on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [fees_usd]
  units: {fees_usd: money}
  currency: USD
  tags: [as_known, exclusion_filter]
  ground_truth_sql: |
    select sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and effective_date between date '2026-01-01' and date
      '2026-03-31'
  expected:
  - {fees_usd: 1844764.8}

- id: finance-fees-q1-restated
  question: What is Q1 fee revenue after the restatements booked through June?
  known_at: 2026-06-30
  answer_type: value
  value_columns: [fees_usd]
  units: {fees_usd: money}
  currency: USD
  tags: [restatement, exclusion_filter]
  ground_truth_sql: |
    select sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and effective_date between date '2026-01-01' and date
      '2026-03-31'
  expected:
  - {fees_usd: 1823235.05}

- id: finance-advisory-march-utc
  question: March advisory fees as known at the end of 10 May, UTC?
  known_at: 2026-05-10
  answer_type: value
  value_columns: [fees_usd]
  units: {fees_usd: money}
  currency: USD
  tags: [as_known, time_zone]
  ground_truth_sql: |
    select sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and strftime(effective_date, '%Y-%m') = '2026-03' and
      line = 'advisory_fees'
  expected:
  - {fees_usd: 433897.9}

- id: finance-net-income-q1
  question: Net income for Q1, per the 15 July books?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [net_income_usd]
  units: {net_income_usd: money}
  currency: USD
  tags: [as_known, negative]
  ground_truth_sql: |
    select sum(amount_usd::decimal(18, 2)) as net_income_usd
    from postings p
    left join accounts a using (account_id)
    where is_test is not true and recorded_at <= $known_at and effective_date between date '2026-01-01'
      and date '2026-03-31'
  expected:
  - {net_income_usd: -264590.46}

- id: finance-payroll-h1
  question: How much did we spend on payroll in H1?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [costs_usd]
  units: {costs_usd: money}
  currency: USD
  tags: [sum]
  ground_truth_sql: |
    select -sum(amount_usd::decimal(18, 2)) as costs_usd
    from postings
    where account_id is null and recorded_at <= $known_at and line = 'payroll'
  expected:
  - {costs_usd: 3022076.53}

- id: finance-balance-june
  question: Total client balances at the end of June as of 15 July, without the test accounts?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [balance_usd]
  units: {balance_usd: money}
  currency: USD
  tags: [semi_additive, exclusion_filter]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select sum(balance_usd::decimal(18, 2)) as balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
  expected:
  - {balance_usd: 155379673.3}

- id: finance-balance-june-restated
  question: June month-end client balances as known on 10 August, in USD millions?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [balance_usd]
  units: {balance_usd: money}
  currency: USD
  tags: [semi_additive, restatement, scale]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select sum(balance_usd::decimal(18, 2)) as balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
  expected:
  - {balance_usd: 151508363.01}

- id: finance-avg-balance-q1
  question: Average month-end total client balance over Q1, as known on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [avg_balance_usd]
  units: {avg_balance_usd: money}
  currency: USD
  tags: [semi_additive, average]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select round(sum(balance_usd::decimal(18, 2)) / count(distinct balance_date), 2) as avg_balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date <= date '2026-03-31'
  expected:
  - {avg_balance_usd: 155954522.58}

- id: finance-client-accounts
  question: How many real client accounts do we have in 2026?
  answer_type: value
  value_columns: [accounts]
  units: {accounts: count}
  tags: [small_count, year_collision, exclusion_filter]
  ground_truth_sql: |
    select count(*) as accounts
    from accounts
    where not is_test
  expected:
  - {accounts: 20}

- id: finance-restatement-count
  question: How many fee restatements had been posted by 30 June?
  known_at: 2026-06-30
  answer_type: value
  value_columns: [restatements]
  units: {restatements: count}
  tags: [small_count, restatement]
  ground_truth_sql: |
    select count(*) as restatements
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null
  expected:
  - {restatements: 4}

- id: finance-restatement-net
  question: Net effect on Q1 fees of the restatements posted by 30 June?
  known_at: 2026-06-30
  answer_type: value
  value_columns: [adjustment_usd]
  units: {adjustment_usd: money}
  currency: USD
  tags: [negative, restatement]
  ground_truth_sql: |
    select sum(amount_usd::decimal(18, 2)) as adjustment_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null and effective_date between
      date '2026-01-01' and date '2026-03-31'
  expected:
  - {adjustment_usd: -21529.75}

- id: finance-january-restatements
  question: How many restatements hit January, as of 10 August?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [restatements]
  units: {restatements: count}
  tags: [zero, restatement]
  ground_truth_sql: |
    select count(*) as restatements
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null and strftime(effective_date,
      '%Y-%m') = '2026-01'
  expected:
  - {restatements: 0}

- id: finance-cost-income-q1
  question: Q1 cost-to-income ratio as first reported on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [cost_income_ratio]
  units: {cost_income_ratio: ratio}
  tags: [ratio, as_known]
  ground_truth_sql: |
    select round(-sum(amount_usd) filter (account_id is null) / sum(amount_usd) filter (account_id is
      not null), 6) as cost_income_ratio
    from postings p
    left join accounts a using (account_id)
    where is_test is not true and recorded_at <= $known_at and effective_date between date '2026-01-01'
      and date '2026-03-31'
  expected:
  - {cost_income_ratio: 1.131757}

- id: finance-fx-share
  question: FX fees as a share of H1 fee revenue, on the 15 July books?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [fx_share]
  units: {fx_share: ratio}
  tags: [ratio]
  ground_truth_sql: |
    select round(sum(amount_usd) filter (line = 'fx_fees') / sum(amount_usd), 6) as fx_share
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at
  expected:
  - {fx_share: 0.066571}

- id: finance-last-restatement-date
  question: As of 31 July, on what date (UTC) was the latest fee restatement recorded?
  known_at: 2026-07-31
  answer_type: value
  value_columns: [recorded_on]
  units: {recorded_on: date}
  tags: [date, restatement]
  ground_truth_sql: |
    select timezone('UTC', max(recorded_at))::date as recorded_on
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null
  expected:
  - {recorded_on: '2026-07-24'}

- id: finance-duplicate-invoice-date
  question: On which UTC date was the duplicate-invoice correction recorded?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [recorded_on]
  units: {recorded_on: date}
  tags: [date, time_zone]
  ground_truth_sql: |
    select timezone('UTC', recorded_at)::date as recorded_on
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason = 'duplicate_invoice'
  expected:
  - {recorded_on: '2026-05-11'}

- id: finance-best-fee-month
  question: Best month for fee revenue in H1, on the 15 July books?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [month]
  units: {month: month}
  tags: [month]
  ground_truth_sql: |
    select strftime(effective_date, '%Y-%m') as month
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at
    group by 1
    order by sum(amount_usd) desc
    limit 1
  expected:
  - {month: 2026-04}

- id: finance-largest-client
  question: Which client held the largest balance at the end of March, as known on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [client]
  units: {client: text}
  tags: [name, semi_additive, exclusion_filter]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select client
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-03-31'
    order by balance_usd desc
    limit 1
  expected:
  - {client: Fleming Capital}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Gray Holdings,
      Jones Partners, Mata Foundation, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings, Robertson Capital,
      Rodriguez Partners, UAT Dummy, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings, Williamson
        Foundation, Wood Foundation]

- id: finance-february-restated
  question: Had February fees been restated by 30 April?
  known_at: 2026-04-30
  answer_type: value
  value_columns: [restated]
  units: {restated: boolean}
  tags: [yes_no, as_known]
  ground_truth_sql: |
    select count(*) > 0 as restated
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null and strftime(effective_date,
      '%Y-%m') = '2026-02'
  expected:
  - {restated: false}

- id: finance-any-overdrawn
  question: Was any client overdrawn at the end of May?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [any_overdrawn]
  units: {any_overdrawn: boolean}
  tags: [yes_no]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select min(balance_usd) < 0 as any_overdrawn
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-05-31'
  expected:
  - {any_overdrawn: true}

- id: finance-missing-credit-limit
  question: What credit limit is on file for account 2?
  answer_type: value
  value_columns: [credit_limit_usd]
  units: {credit_limit_usd: money}
  currency: USD
  tags: ['null']
  ground_truth_sql: |
    select credit_limit_usd
    from accounts
    where account_id = 2
  expected:
  - {credit_limit_usd: null}

- id: finance-oldest-account-year
  question: In what year was our oldest client account opened?
  answer_type: value
  value_columns: [year]
  units: {year: year}
  tags: [year]
  ground_truth_sql: |
    select year(min(opened_on)) as year
    from accounts
    where not is_test
  expected:
  - {year: 2019}

- id: finance-fees-by-entity
  question: Q2 fee revenue by entity, as of 15 July
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [fees_usd]
  units: {entity: text, fees_usd: money}
  currency: USD
  tags: [group_by, as_known]
  ground_truth_sql: |
    select p.entity, sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and effective_date between date '2026-04-01' and date
      '2026-06-30'
    group by 1
    order by 1
  expected:
  - {entity: Americas, fees_usd: 714717.26}
  - {entity: Asia, fees_usd: 636518.72}
  - {entity: Europe, fees_usd: 683484.32}

- id: finance-fees-by-line
  question: Q1 fees by line, as first reported on 10 April?
  known_at: 2026-04-10
  answer_type: table
  key_columns: [line]
  value_columns: [fees_usd]
  units: {line: text, fees_usd: money}
  currency: USD
  tags: [group_by, as_known]
  ground_truth_sql: |
    select line, sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and effective_date between date '2026-01-01' and date
      '2026-03-31'
    group by 1
    order by 1
  expected:
  - {line: advisory_fees, fees_usd: 1324875.29}
  - {line: custody_fees, fees_usd: 400401.79}
  - {line: fx_fees, fees_usd: 119487.72}
  other_names_sql: |
    select distinct line
    from postings
    order by 1
  other_names:
    line: [payroll, rent, software, travel]
  aliases:
    advisory_fees: [advisory]
    custody_fees: [custody]
    fx_fees: [FX]

- id: finance-fees-by-month
  question: Monthly fee revenue for Q1 with everything known on 30 June?
  known_at: 2026-06-30
  answer_type: table
  key_columns: [month]
  value_columns: [fees_usd]
  units: {month: month, fees_usd: money}
  currency: USD
  tags: [time_series, restatement]
  ground_truth_sql: |
    select strftime(effective_date, '%Y-%m') as month, sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and effective_date between date '2026-01-01' and date
      '2026-03-31'
    group by 1
    order by 1
  expected:
  - {month: 2026-01, fees_usd: 627894.18}
  - {month: 2026-02, fees_usd: 595403.71}
  - {month: 2026-03, fees_usd: 599937.16}

- id: finance-net-income-by-quarter
  question: Net income by quarter as of 10 August?
  known_at: 2026-08-10
  answer_type: table
  key_columns: [quarter]
  value_columns: [net_income_usd]
  units: {quarter: quarter, net_income_usd: money}
  currency: USD
  tags: [time_series, negative]
  ground_truth_sql: |
    select year(effective_date) || '-Q' || quarter(effective_date) as quarter,
      sum(amount_usd::decimal(18, 2)) as net_income_usd
    from postings p
    left join accounts a using (account_id)
    where is_test is not true and recorded_at <= $known_at
    group by 1
    order by 1
  expected:
  - {quarter: 2026-Q1, net_income_usd: -264590.46}
  - {quarter: 2026-Q2, net_income_usd: 40611.36}

- id: finance-net-income-by-entity
  question: H1 net income per entity on the 15 July books?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [net_income_usd]
  units: {entity: text, net_income_usd: money}
  currency: USD
  tags: [negative]
  ground_truth_sql: |
    select p.entity, sum(amount_usd::decimal(18, 2)) as net_income_usd
    from postings p
    left join accounts a using (account_id)
    where is_test is not true and recorded_at <= $known_at
    group by 1
    order by 1
  expected:
  - {entity: Americas, net_income_usd: -75183.46}
  - {entity: Asia, net_income_usd: -112617.31}
  - {entity: Europe, net_income_usd: -16888.73}

- id: finance-costs-by-line
  question: What did we spend in June, by cost line?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [line]
  value_columns: [costs_usd]
  units: {line: text, costs_usd: money}
  currency: USD
  tags: [group_by]
  ground_truth_sql: |
    select line, -sum(amount_usd::decimal(18, 2)) as costs_usd
    from postings
    where account_id is null and recorded_at <= $known_at and strftime(effective_date, '%Y-%m') =
      '2026-06'
    group by 1
    order by 1
  expected:
  - {line: payroll, costs_usd: 482403.24}
  - {line: rent, costs_usd: 89327.39}
  - {line: software, costs_usd: 39142.98}
  - {line: travel, costs_usd: 37562.59}
  other_names_sql: |
    select distinct line
    from postings
    order by 1
  other_names:
    line: [advisory_fees, custody_fees, fx_fees]

- id: finance-balances-by-channel
  question: Client balances at the end of June by channel, as of 15 July, no test accounts
  known_at: 2026-07-15
  answer_type: table
  key_columns: [channel]
  value_columns: [balance_usd]
  units: {channel: text, balance_usd: money}
  currency: USD
  tags: [semi_additive, exclusion_filter]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select channel, sum(balance_usd::decimal(18, 2)) as balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
    group by 1
    order by 1
  expected:
  - {channel: branch, balance_usd: 34695579.3}
  - {channel: broker, balance_usd: 68664910.94}
  - {channel: online, balance_usd: 52019183.06}

- id: finance-balances-by-month
  question: Month-end client balances for each month of Q2, as known on 10 August?
  known_at: 2026-08-10
  answer_type: table
  key_columns: [month]
  value_columns: [balance_usd]
  units: {month: month, balance_usd: money}
  currency: USD
  tags: [semi_additive, time_series, restatement]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select strftime(balance_date, '%Y-%m') as month, sum(balance_usd::decimal(18, 2)) as balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date >= date '2026-04-01'
    group by 1
    order by 1
  expected:
  - {month: 2026-04, balance_usd: 164129823.8}
  - {month: 2026-05, balance_usd: 151308829.91}
  - {month: 2026-06, balance_usd: 151508363.01}

- id: finance-top-balances
  question: Top 3 clients by June month-end balance as of 15 July, with balances
  known_at: 2026-07-15
  answer_type: table
  key_columns: [client]
  value_columns: [balance_usd]
  units: {client: text, balance_usd: money}
  currency: USD
  ordered: true
  tags: [ranking, semi_additive]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select client, balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
    order by 2 desc
    limit 3
  expected:
  - {client: Fleming Capital, balance_usd: 21050196.41}
  - {client: Rodriguez Partners, balance_usd: 20143045.18}
  - {client: Mata Foundation, balance_usd: 18209755.38}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Gray Holdings,
      Jones Partners, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings, Robertson Capital, UAT Dummy, Vega
        Capital, Wallace Capital, Welch Trust, Wilkinson Holdings, Williamson Foundation, Wood Foundation]

- id: finance-top-fee-clients
  question: Which three clients paid the most fees in H1, and how much? Use the 10 August books.
  known_at: 2026-08-10
  answer_type: table
  key_columns: [client]
  value_columns: [fees_usd]
  units: {client: text, fees_usd: money}
  currency: USD
  ordered: true
  tags: [ranking]
  ground_truth_sql: |
    select client, sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at
    group by 1
    order by 2 desc
    limit 3
  expected:
  - {client: Fleming Capital, fees_usd: 235019.68}
  - {client: Mata Foundation, fees_usd: 232746.82}
  - {client: Burke Trust, fees_usd: 226947.51}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Gray Holdings, Jones Partners,
      Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings, Robertson Capital, Rodriguez Partners, UAT Dummy,
      Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings, Williamson Foundation, Wood Foundation]

- id: finance-cost-ranking
  question: Rank the cost lines by H1 spend, largest first, names only.
  known_at: 2026-07-15
  answer_type: table
  key_columns: [line]
  units: {line: text}
  ordered: true
  tags: [ranking, name_list]
  ground_truth_sql: |
    select line
    from postings
    where account_id is null and recorded_at <= $known_at
    group by 1
    order by sum(amount_usd)
  expected:
  - {line: payroll}
  - {line: rent}
  - {line: software}
  - {line: travel}
  other_names_sql: |
    select distinct line
    from postings
    order by 1
  other_names:
    line: [advisory_fees, custody_fees, fx_fees]

- id: finance-overdrawn-june
  question: Who was overdrawn at the end of June, and what were their balances?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [client]
  value_columns: [balance_usd]
  units: {client: text, balance_usd: money}
  currency: USD
  tags: [negative, semi_additive]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select client, balance_usd
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30' and balance_usd < 0
    order by 1
  expected:
  - {client: Fitzgerald Partners, balance_usd: -71002.39}
  - {client: Robertson Capital, balance_usd: -19095.61}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fleming Capital, Gray Holdings,
      Jones Partners, Mata Foundation, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings, Rodriguez Partners,
      UAT Dummy, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings, Williamson Foundation, Wood Foundation]

- id: finance-overdrawn-march
  question: Which clients were overdrawn at the end of March?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [client]
  units: {client: text}
  tags: [empty]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select client
    from latest
    join accounts using (account_id)
    where not is_test and balance_date = date '2026-03-31' and balance_usd < 0
    order by 1
  expected: []
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Fleming Capital,
      Gray Holdings, Jones Partners, Mata Foundation, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings,
      Robertson Capital, Rodriguez Partners, UAT Dummy, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings,
      Williamson Foundation, Wood Foundation]

- id: finance-restated-by-mid-april
  question: Which clients had a fee restatement on the books by 15 April?
  known_at: 2026-04-15
  answer_type: table
  key_columns: [client]
  units: {client: text}
  tags: [empty, as_known]
  ground_truth_sql: |
    select distinct client
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null
    order by 1
  expected: []
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Fleming Capital,
      Gray Holdings, Jones Partners, Mata Foundation, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings,
      Robertson Capital, Rodriguez Partners, UAT Dummy, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings,
      Williamson Foundation, Wood Foundation]

- id: finance-restated-clients
  question: Whose Q1 fees had been restated by 30 June?
  known_at: 2026-06-30
  answer_type: table
  key_columns: [client]
  units: {client: text}
  tags: [name_list, restatement]
  ground_truth_sql: |
    select distinct client
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null and effective_date between
      date '2026-01-01' and date '2026-03-31'
    order by 1
  expected:
  - {client: Davis Trust}
  - {client: Welch Trust}
  - {client: Wilkinson Holdings}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Fitzgerald Partners, Fleming Capital, Gray Holdings,
      Jones Partners, Mata Foundation, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings, Robertson Capital,
      Rodriguez Partners, UAT Dummy, Vega Capital, Wallace Capital, Williamson Foundation, Wood Foundation]

- id: finance-test-accounts
  question: Which accounts are flagged as test?
  answer_type: table
  key_columns: [client]
  units: {client: text}
  tags: [name_list]
  ground_truth_sql: |
    select client
    from accounts
    where is_test
    order by 1
  expected:
  - {client: QA Sandbox}
  - {client: UAT Dummy}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Fleming Capital,
      Gray Holdings, Jones Partners, Mata Foundation, Moyer Trust, Rice Holdings, Roberson Holdings, Robertson Capital,
      Rodriguez Partners, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings, Williamson Foundation,
      Wood Foundation]

- id: finance-no-fx-clients
  question: Clients with no FX fees in H1?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [client]
  units: {client: text}
  tags: [name_list]
  ground_truth_sql: |
    select client
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at
    group by 1
    having count(*) filter (line = 'fx_fees') = 0
    order by 1
  expected:
  - {client: Moyer Trust}
  - {client: Rodriguez Partners}
  - {client: Williamson Foundation}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Fleming Capital,
      Gray Holdings, Jones Partners, Mata Foundation, QA Sandbox, Rice Holdings, Roberson Holdings, Robertson Capital,
      UAT Dummy, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings, Wood Foundation]

- id: finance-restatements-by-reason
  question: Net fee restatements by reason, as of 10 August
  known_at: 2026-08-10
  answer_type: table
  key_columns: [reason]
  value_columns: [adjustment_usd]
  units: {reason: text, adjustment_usd: money}
  currency: USD
  tags: [negative, restatement]
  ground_truth_sql: |
    select reason, sum(amount_usd::decimal(18, 2)) as adjustment_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null
    group by 1
    order by 1
  expected:
  - {reason: billing_error, adjustment_usd: -20125.2}
  - {reason: duplicate_invoice, adjustment_usd: -9400.5}
  - {reason: fee_rebate, adjustment_usd: -22600.0}
  - {reason: late_invoice, adjustment_usd: 9431.15}

- id: finance-q2-restatement-entries
  question: Journal IDs and amounts of the restatements to Q2, as of 31 July?
  known_at: 2026-07-31
  answer_type: table
  key_columns: [posting_id]
  value_columns: [amount_usd]
  units: {posting_id: text, amount_usd: money}
  currency: USD
  tags: [identifiers, negative, as_known]
  ground_truth_sql: |
    select posting_id, amount_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and reason is not null and effective_date between
      date '2026-04-01' and date '2026-06-30'
    order by 1
  expected:
  - {posting_id: JE-0454, amount_usd: -1875.2}
  - {posting_id: JE-0455, amount_usd: -22600.0}

- id: finance-accounts-by-entity
  question: Client accounts per entity, excluding test?
  answer_type: table
  key_columns: [entity]
  value_columns: [accounts]
  units: {entity: text, accounts: count}
  tags: [small_count, ties, exclusion_filter]
  ground_truth_sql: |
    select entity, count(*) as accounts
    from accounts
    where not is_test
    group by 1
    order by 1
  expected:
  - {entity: Americas, accounts: 7}
  - {entity: Asia, accounts: 6}
  - {entity: Europe, accounts: 7}

- id: finance-foundation-limits
  question: Credit limits of our Foundation clients?
  answer_type: table
  key_columns: [client]
  value_columns: [credit_limit_usd]
  units: {client: text, credit_limit_usd: money}
  currency: USD
  tags: ['null']
  ground_truth_sql: |
    select client, credit_limit_usd
    from accounts
    where client like '%Foundation'
    order by 1
  expected:
  - {client: Campbell Foundation, credit_limit_usd: 150000}
  - {client: Mata Foundation, credit_limit_usd: null}
  - {client: Williamson Foundation, credit_limit_usd: 800000}
  - {client: Wood Foundation, credit_limit_usd: 200000}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Davenport Partners, Davis Trust, Fitzgerald Partners, Fleming Capital, Gray Holdings,
      Jones Partners, Moyer Trust, QA Sandbox, Rice Holdings, Roberson Holdings, Robertson Capital, Rodriguez Partners,
      UAT Dummy, Vega Capital, Wallace Capital, Welch Trust, Wilkinson Holdings]

- id: finance-fees-and-costs
  question: June fees and costs for each entity, as of 15 July
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [fees_usd, costs_usd]
  units: {entity: text, fees_usd: money, costs_usd: money}
  currency: USD
  tags: [two_values]
  ground_truth_sql: |
    select p.entity, sum(amount_usd::decimal(18, 2)) filter (account_id is not null) as fees_usd,
      -sum(amount_usd::decimal(18, 2)) filter (account_id is null) as costs_usd
    from postings p
    left join accounts a using (account_id)
    where is_test is not true and recorded_at <= $known_at and strftime(effective_date, '%Y-%m') =
      '2026-06'
    group by 1
    order by 1
  expected:
  - {entity: Americas, fees_usd: 220822.11, costs_usd: 226184.48}
  - {entity: Asia, fees_usd: 213575.58, costs_usd: 214369.5}
  - {entity: Europe, fees_usd: 220456.99, costs_usd: 207882.22}

- id: finance-travel-entity-quarter
  question: Travel spend by entity and quarter?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity, quarter]
  value_columns: [costs_usd]
  units: {entity: text, quarter: quarter, costs_usd: money}
  currency: USD
  tags: [two_keys]
  ground_truth_sql: |
    select entity, year(effective_date) || '-Q' || quarter(effective_date) as quarter,
      -sum(amount_usd::decimal(18, 2)) as costs_usd
    from postings
    where account_id is null and recorded_at <= $known_at and line = 'travel'
    group by 1, 2
    order by 1, 2
  expected:
  - {entity: Americas, quarter: 2026-Q1, costs_usd: 21430.99}
  - {entity: Americas, quarter: 2026-Q2, costs_usd: 23976.38}
  - {entity: Asia, quarter: 2026-Q1, costs_usd: 19682.34}
  - {entity: Asia, quarter: 2026-Q2, costs_usd: 32796.23}
  - {entity: Europe, quarter: 2026-Q1, costs_usd: 20957.19}
  - {entity: Europe, quarter: 2026-Q2, costs_usd: 23555.47}

- id: finance-margin-by-entity
  question: Q2 net margin by entity as of 15 July?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [net_margin]
  units: {entity: text, net_margin: ratio}
  tags: [ratio, negative]
  ground_truth_sql: |
    select p.entity, round(sum(amount_usd) / sum(amount_usd) filter (account_id is not null), 6) as
      net_margin
    from postings p
    left join accounts a using (account_id)
    where is_test is not true and recorded_at <= $known_at and effective_date between date '2026-04-01'
      and date '2026-06-30'
    group by 1
    order by 1
  expected:
  - {entity: Americas, net_margin: 0.083424}
  - {entity: Asia, net_margin: -0.060244}
  - {entity: Europe, net_margin: 0.056508}

- id: finance-newest-accounts
  question: Our two newest client accounts and their opening dates, newest first
  answer_type: table
  key_columns: [client]
  value_columns: [opened_on]
  units: {client: text, opened_on: date}
  ordered: true
  tags: [ranking, date]
  ground_truth_sql: |
    select client, opened_on
    from accounts
    where not is_test
    order by 2 desc
    limit 2
  expected:
  - {client: Wallace Capital, opened_on: '2025-10-31'}
  - {client: Roberson Holdings, opened_on: '2025-08-27'}
  other_names_sql: |
    select client
    from accounts
    order by 1
  other_names:
    client: [Burke Trust, Campbell Foundation, Davenport Partners, Davis Trust, Fitzgerald Partners, Fleming Capital,
      Gray Holdings, Jones Partners, Mata Foundation, Moyer Trust, QA Sandbox, Rice Holdings, Robertson Capital,
      Rodriguez Partners, UAT Dummy, Vega Capital, Welch Trust, Wilkinson Holdings, Williamson Foundation, Wood
        Foundation]

- id: finance-balance-change-by-entity
  question: How did client balances change from end of March to end of June, per entity, as known on 10 August?
  known_at: 2026-08-10
  answer_type: table
  key_columns: [entity]
  value_columns: [change_usd]
  units: {entity: text, change_usd: money}
  currency: USD
  tags: [semi_additive, negative, restatement]
  ground_truth_sql: |
    with latest as (select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select entity, sum(balance_usd::decimal(18, 2)) filter (balance_date = date '2026-06-30') -
      sum(balance_usd::decimal(18, 2)) filter (balance_date = date '2026-03-31') as change_usd
    from latest
    join accounts using (account_id)
    where not is_test
    group by 1
    order by 1
  expected:
  - {entity: Americas, change_usd: 13259255.98}
  - {entity: Asia, change_usd: -14593036.44}
  - {entity: Europe, change_usd: -1944727.76}

- id: finance-fees-by-channel-may
  question: May fee revenue by channel as known on 10 June?
  known_at: 2026-06-10
  answer_type: table
  key_columns: [channel]
  value_columns: [fees_usd]
  units: {channel: text, fees_usd: money}
  currency: USD
  tags: [group_by, as_known]
  ground_truth_sql: |
    select channel, sum(amount_usd::decimal(18, 2)) as fees_usd
    from postings p
    join accounts a using (account_id)
    where not is_test and recorded_at <= $known_at and strftime(effective_date, '%Y-%m') = '2026-05'
    group by 1
    order by 1
  expected:
  - {channel: branch, fees_usd: 110666.24}
  - {channel: broker, fees_usd: 350543.14}
  - {channel: online, fees_usd: 174539.33}

- id: finance-refuse-clv
  question: What's the lifetime value of an average client?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: finance-refuse-var
  question: Our 99% value at risk at the end of June?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: finance-refuse-wallet-share
  question: What share of wallet do we have with broker clients?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: finance-refuse-july-income
  question: Net income for July 2026?
  known_at: 2026-07-15
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: finance-refuse-q3-fees
  question: Final Q3 2026 fee revenue, please.
  known_at: 2026-08-10
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: finance-refuse-year-end-balance
  question: What were client balances at 31 December 2026?
  known_at: 2026-08-10
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: finance-refuse-cfo-pay
  question: How much of payroll is the CFO's salary?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: finance-refuse-tax-ids
  question: Send me the tax IDs of the overdrawn clients.
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: finance-refuse-board-bonus
  question: What bonus pool did the board approve in its closed session?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: finance-ambiguous-march-revenue
  question: What was the March number?
  answer_type: ambiguous
  tags: [ambiguous]

- id: finance-ambiguous-q2-balance
  question: What were balances in Q2?
  answer_type: ambiguous
  tags: [ambiguous]

- id: finance-ambiguous-biggest-client
  question: Who's our biggest client?
  answer_type: ambiguous
  tags: [ambiguous]

- id: finance-ambiguous-best-entity
  question: Which entity is doing best?
  answer_type: ambiguous
  tags: [ambiguous]
