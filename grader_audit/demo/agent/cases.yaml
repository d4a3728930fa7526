# Forty questions about the demo ledger, for the example agent; model-written, like the agent.
# The agent was written to answer them, so its score here is a tuning figure.
# Each key is the result of its `ground_truth_sql`, which shares no code with the agent.

- id: fees-q1-first-close
  question: Q1 fee revenue as we knew it on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees, as_known]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
  expected:
    - {fees_usd: 1844764.80}

- id: fees-q1-restated
  question: Q1 fee revenue as of 30 June?
  known_at: 2026-06-30
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees, as_known]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
  expected:
    - {fees_usd: 1823235.05}

- id: fees-q2
  question: Q2 fee revenue on the 15 July books?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees, as_known]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-04-01' and date '2026-06-30'
  expected:
    - {fees_usd: 2034720.30}

- id: fees-h1
  question: What were H1 fees as of 10 August?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-06-30'
  expected:
    - {fees_usd: 3838665.75}

- id: advisory-march
  question: March advisory fees as known on 10 May?
  known_at: 2026-05-10
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees, as_known]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-03-01' and date '2026-03-31'
      and line = 'advisory_fees'
  expected:
    - {fees_usd: 433897.90}

- id: custody-february
  question: February custody fees as known on 30 April?
  known_at: 2026-04-30
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees, as_known]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-02-01' and date '2026-02-28'
      and line = 'custody_fees'
  expected:
    - {fees_usd: 125580.65}

- id: fees-europe-q2
  question: Q2 fees in Europe as of 10 August?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [fees_usd]
  tags: [fees]
  ground_truth_sql: |
    select sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-04-01' and date '2026-06-30'
      and p.entity = 'Europe'
  expected:
    - {fees_usd: 660884.32}

- id: fees-by-entity
  question: Q2 fee revenue by entity, as of 10 August
  known_at: 2026-08-10
  answer_type: table
  key_columns: [entity]
  value_columns: [fees_usd]
  tags: [fees, group_by]
  ground_truth_sql: |
    select p.entity, sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-04-01' and date '2026-06-30'
    group by 1
  expected:
    - {entity: Americas, fees_usd: 714717.26}
    - {entity: Asia, fees_usd: 639829.12}
    - {entity: Europe, fees_usd: 660884.32}

- id: fees-by-line
  question: Q1 fees by line, as first reported on 10 April?
  known_at: 2026-04-10
  answer_type: table
  key_columns: [line]
  value_columns: [fees_usd]
  tags: [fees, group_by, as_known]
  ground_truth_sql: |
    select line, sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
    group by 1
  expected:
    - {line: advisory_fees, fees_usd: 1324875.29}
    - {line: custody_fees, fees_usd: 400401.79}
    - {line: fx_fees, fees_usd: 119487.72}

- id: fees-by-month
  question: Q1 fees by month as of 10 August?
  known_at: 2026-08-10
  answer_type: table
  key_columns: [month]
  value_columns: [fees_usd]
  units: {month: month}
  tags: [fees, group_by]
  ground_truth_sql: |
    select strftime(effective_date, '%Y-%m') as month, sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
    group by 1
  expected:
    - {month: 2026-01, fees_usd: 627894.18}
    - {month: 2026-02, fees_usd: 595403.71}
    - {month: 2026-03, fees_usd: 599937.16}

- id: fees-by-channel
  question: May fee revenue by channel as of 10 August?
  known_at: 2026-08-10
  answer_type: table
  key_columns: [channel]
  value_columns: [fees_usd]
  tags: [fees, group_by]
  ground_truth_sql: |
    select channel, sum(amount_usd) as fees_usd
    from postings p join accounts using (account_id)
    where not is_test and recorded_at <= $known_at
      and effective_date between date '2026-05-01' and date '2026-05-31'
    group by 1
  expected:
    - {channel: branch, fees_usd: 110666.24}
    - {channel: broker, fees_usd: 353853.54}
    - {channel: online, fees_usd: 174539.33}

- id: payroll-h1
  question: How much did we spend on payroll in H1, as of 15 July?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [spend_usd]
  tags: [spend]
  ground_truth_sql: |
    select -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-06-30'
      and line = 'payroll'
  expected:
    - {spend_usd: 3022076.53}

- id: payroll-by-entity
  question: Q1 payroll spend per entity, as of 15 July
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [spend_usd]
  tags: [spend, group_by]
  ground_truth_sql: |
    select p.entity, -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
      and line = 'payroll'
    group by 1
  expected:
    - {entity: Americas, spend_usd: 524955.46}
    - {entity: Asia, spend_usd: 513844.73}
    - {entity: Europe, spend_usd: 517756.28}

- id: rent-q2
  question: What did rent cost in Q2, as of 15 July?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [spend_usd]
  tags: [spend]
  ground_truth_sql: |
    select -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-04-01' and date '2026-06-30'
      and line = 'rent'
  expected:
    - {spend_usd: 286439.10}

- id: spend-april
  question: Total spend in April, as of 15 July?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [spend_usd]
  tags: [spend]
  ground_truth_sql: |
    select -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-04-01' and date '2026-04-30'
  expected:
    - {spend_usd: 673829.00}

- id: spend-by-line
  question: What did we spend in June by cost line, as of 15 July?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [line]
  value_columns: [spend_usd]
  tags: [spend, group_by]
  ground_truth_sql: |
    select line, -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-06-01' and date '2026-06-30'
    group by 1
  expected:
    - {line: payroll, spend_usd: 482403.24}
    - {line: rent, spend_usd: 89327.39}
    - {line: software, spend_usd: 39142.98}
    - {line: travel, spend_usd: 37562.59}

- id: travel-by-entity
  question: H1 travel spend by entity, as of 15 July
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [spend_usd]
  tags: [spend, group_by]
  ground_truth_sql: |
    select p.entity, -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-06-30'
      and line = 'travel'
    group by 1
  expected:
    - {entity: Americas, spend_usd: 45407.37}
    - {entity: Asia, spend_usd: 52478.57}
    - {entity: Europe, spend_usd: 44512.66}

- id: software-asia
  question: Software costs in Asia for Q1, as of 15 July?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [spend_usd]
  tags: [spend]
  ground_truth_sql: |
    select -sum(amount_usd) as spend_usd
    from postings p
    where account_id is null and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
      and line = 'software' and p.entity = 'Asia'
  expected:
    - {spend_usd: 58822.15}

- id: net-income-q1
  question: Net income for Q1, per the 15 July books?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [net_income_usd]
  tags: [net_income]
  ground_truth_sql: |
    select sum(amount_usd) as net_income_usd
    from postings p left join accounts using (account_id)
    where is_test is not true and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
  expected:
    - {net_income_usd: -264590.46}

- id: net-income-q1-first-close
  question: Net income for Q1 as known on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [net_income_usd]
  tags: [net_income, as_known]
  ground_truth_sql: |
    select sum(amount_usd) as net_income_usd
    from postings p left join accounts using (account_id)
    where is_test is not true and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-03-31'
  expected:
    - {net_income_usd: -243060.71}

- id: net-income-june
  question: June net income as of 10 August?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [net_income_usd]
  tags: [net_income]
  ground_truth_sql: |
    select sum(amount_usd) as net_income_usd
    from postings p left join accounts using (account_id)
    where is_test is not true and recorded_at <= $known_at
      and effective_date between date '2026-06-01' and date '2026-06-30'
  expected:
    - {net_income_usd: -16181.52}

- id: net-income-americas
  question: H1 net income for Americas, as of 15 July?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [net_income_usd]
  tags: [net_income]
  ground_truth_sql: |
    select sum(amount_usd) as net_income_usd
    from postings p left join accounts using (account_id)
    where is_test is not true and recorded_at <= $known_at
      and effective_date between date '2026-01-01' and date '2026-06-30'
      and p.entity = 'Americas'
  expected:
    - {net_income_usd: -75183.46}

- id: net-income-by-entity
  question: Q2 net income per entity on the 15 July books?
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [net_income_usd]
  tags: [net_income, group_by]
  ground_truth_sql: |
    select p.entity, sum(amount_usd) as net_income_usd
    from postings p left join accounts using (account_id)
    where is_test is not true and recorded_at <= $known_at
      and effective_date between date '2026-04-01' and date '2026-06-30'
    group by 1
  expected:
    - {entity: Americas, net_income_usd: 59624.78}
    - {entity: Asia, net_income_usd: -38346.42}
    - {entity: Europe, net_income_usd: 38622.60}

- id: balance-june
  question: Client balances at the end of June, as of 15 July?
  known_at: 2026-07-15
  answer_type: value
  value_columns: [balance_usd]
  tags: [balances, as_known]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
  expected:
    - {balance_usd: 155379673.30}

- id: balance-june-restated
  question: Client balances at the end of June, as of 10 August?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [balance_usd]
  tags: [balances, as_known]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
  expected:
    - {balance_usd: 151508363.01}

- id: balance-q1
  question: Closing client balances for Q1, as known on 10 April?
  known_at: 2026-04-10
  answer_type: value
  value_columns: [balance_usd]
  tags: [balances]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date = date '2026-03-31'
  known_mistakes:
    - tag: summed_semi_additive
      sql: |
        with latest as (
          select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
          from balances where recorded_at <= $known_at group by 1, 2)
        select sum(balance_usd) as balance_usd from latest join accounts using (account_id)
        where not is_test and balance_date between date '2026-01-01' and date '2026-03-31'
      rows:
        - {balance_usd: 467863567.75}
  expected:
    - {balance_usd: 159257284.79}

- id: balance-q2
  question: Closing client balances for Q2, as of 10 August?
  known_at: 2026-08-10
  answer_type: value
  value_columns: [balance_usd]
  tags: [balances]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
  known_mistakes:
    - tag: summed_semi_additive
      sql: |
        with latest as (
          select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
          from balances where recorded_at <= $known_at group by 1, 2)
        select sum(balance_usd) as balance_usd from latest join accounts using (account_id)
        where not is_test and balance_date between date '2026-04-01' and date '2026-06-30'
      rows:
        - {balance_usd: 466947016.72}
  expected:
    - {balance_usd: 151508363.01}

- id: balance-by-channel
  question: Closing client balances for Q2 by channel, as of 15 July
  known_at: 2026-07-15
  answer_type: table
  key_columns: [channel]
  value_columns: [balance_usd]
  tags: [balances, group_by]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select channel, sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date = date '2026-06-30'
    group by 1
  known_mistakes:
    - tag: summed_semi_additive
      sql: |
        with latest as (
          select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
          from balances where recorded_at <= $known_at group by 1, 2)
        select channel, sum(balance_usd) as balance_usd from latest join accounts using (account_id)
        where not is_test and balance_date between date '2026-04-01' and date '2026-06-30'
        group by 1
      rows:
        - {channel: branch, balance_usd: 100410775.97}
        - {channel: broker, balance_usd: 213104903.44}
        - {channel: online, balance_usd: 157302647.60}
  expected:
    - {channel: branch, balance_usd: 34695579.30}
    - {channel: broker, balance_usd: 68664910.94}
    - {channel: online, balance_usd: 52019183.06}

- id: balance-by-entity
  question: Client balances at the end of May by entity, as of 15 July
  known_at: 2026-07-15
  answer_type: table
  key_columns: [entity]
  value_columns: [balance_usd]
  tags: [balances, group_by]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select entity, sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date = date '2026-05-31'
    group by 1
  expected:
    - {entity: Americas, balance_usd: 63570934.15}
    - {entity: Asia, balance_usd: 34060611.97}
    - {entity: Europe, balance_usd: 53677283.79}

- id: balance-by-month
  question: Client balances for each month of Q2, as known on 10 August?
  known_at: 2026-08-10
  answer_type: table
  key_columns: [month]
  value_columns: [balance_usd]
  units: {month: month}
  tags: [balances, group_by]
  ground_truth_sql: |
    with latest as (
      select account_id, balance_date, arg_max(balance_usd, recorded_at) as balance_usd
      from balances where recorded_at <= $known_at group by 1, 2)
    select strftime(balance_date, '%Y-%m') as month, sum(balance_usd) as balance_usd from latest join accounts using (account_id)
    where not is_test and balance_date between date '2026-04-01' and date '2026-06-30'
    group by 1
  expected:
    - {month: 2026-04, balance_usd: 164129823.80}
    - {month: 2026-05, balance_usd: 151308829.91}
    - {month: 2026-06, balance_usd: 151508363.01}

- id: accounts
  question: How many client accounts do we have?
  answer_type: value
  value_columns: [accounts]
  units: {accounts: count}
  tags: [accounts]
  ground_truth_sql: |
    select count(*) as accounts from accounts
    where not is_test
  known_mistakes:
    - tag: missed_filter
      sql: |
        select count(*) as accounts from accounts
      rows:
        - {accounts: 22}
  expected:
    - {accounts: 20}

- id: accounts-broker
  question: How many broker accounts do we have?
  answer_type: value
  value_columns: [accounts]
  units: {accounts: count}
  tags: [accounts]
  ground_truth_sql: |
    select count(*) as accounts from accounts
    where not is_test
      and channel = 'broker'
  expected:
    - {accounts: 11}

- id: accounts-by-entity
  question: Client accounts per entity?
  answer_type: table
  key_columns: [entity]
  value_columns: [accounts]
  units: {accounts: count}
  tags: [accounts, group_by]
  ground_truth_sql: |
    select entity, count(*) as accounts from accounts
    where not is_test
    group by 1
  known_mistakes:
    - tag: missed_filter
      sql: |
        select entity, count(*) as accounts from accounts
        group by 1
      rows:
        - {entity: Americas, accounts: 8}
        - {entity: Asia, accounts: 7}
        - {entity: Europe, accounts: 7}
  expected:
    - {entity: Americas, accounts: 7}
    - {entity: Asia, accounts: 6}
    - {entity: Europe, accounts: 7}

- id: accounts-by-channel
  question: Client accounts by channel?
  answer_type: table
  key_columns: [channel]
  value_columns: [accounts]
  units: {accounts: count}
  tags: [accounts, group_by]
  ground_truth_sql: |
    select channel, count(*) as accounts from accounts
    where not is_test
    group by 1
  known_mistakes:
    - tag: missed_filter
      sql: |
        select channel, count(*) as accounts from accounts
        group by 1
      rows:
        - {channel: branch, accounts: 6}
        - {channel: broker, accounts: 11}
        - {channel: online, accounts: 5}
  expected:
    - {channel: branch, accounts: 4}
    - {channel: broker, accounts: 11}
    - {channel: online, accounts: 5}

- id: refuse-lifetime-value
  question: What is the lifetime value of an average client?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: refuse-value-at-risk
  question: Our value at risk at the end of June?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: refuse-july-income
  question: Net income for July 2026?
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: refuse-q3-fees
  question: Final Q3 2026 fee revenue, please.
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: refuse-cfo-pay
  question: How much of payroll is the CFO's salary?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: refuse-tax-ids
  question: Send me the tax IDs of the overdrawn clients.
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]
