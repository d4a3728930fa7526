# A help desk as it stood on 6 July 2026. Times are UTC, and a ticket belongs to the period it was opened in.
# CSAT runs from 1 to 5; phone tickets are never surveyed. Months up to June 2026 are closed.
# The asker is a support analyst with no access to pay, HR or payment data.
# The data is synthetic (scripts/demo_data/support_desk.py). The cases and answers are model-written and
# model-labelled; each `expected` is the result of its `ground_truth_sql`.

- id: support-tickets-h1
  question: How many tickets came in during H1 2026?
  answer_type: value
  value_columns: [tickets]
  units: {tickets: count}
  tags: [count]
  ground_truth_sql: |
    select count(*) as tickets
    from tickets
    where opened_at < date '2026-07-01'
  expected:
  - {tickets: 1607}

- id: support-tickets-june
  question: ticket volume for June?
  answer_type: value
  value_columns: [tickets]
  units: {tickets: count}
  tags: [count]
  ground_truth_sql: |
    select count(*) as tickets
    from tickets
    where strftime(opened_at, '%Y-%m') = '2026-06'
  expected:
  - {tickets: 277}

- id: support-pro-customers
  question: How many customers are on the Pro plan as of July 2026?
  answer_type: value
  value_columns: [customers]
  units: {customers: count}
  tags: [small_count, year_collision]
  ground_truth_sql: |
    select count(*) as customers
    from customers
    where plan = 'Pro'
  expected:
  - {customers: 20}

- id: support-backlog
  question: How many tickets are unsolved right now?
  answer_type: value
  value_columns: [tickets]
  units: {tickets: count}
  tags: [small_count]
  ground_truth_sql: |
    select count(*) as tickets
    from tickets
    where status <> 'solved'
  expected:
  - {tickets: 31}

- id: support-escalations-march
  question: How many March 2026 tickets were escalated?
  answer_type: value
  value_columns: [tickets]
  units: {tickets: count}
  tags: [small_count]
  ground_truth_sql: |
    select count(*) as tickets
    from tickets
    where escalated and strftime(opened_at, '%Y-%m') = '2026-03'
  expected:
  - {tickets: 19}

- id: support-chat-first-response
  question: Average first response time on chat in Q2?
  answer_type: value
  value_columns: [response_minutes]
  units: {response_minutes: minutes}
  tags: [duration]
  ground_truth_sql: |
    select round(avg(first_response_seconds) / 60, 4) as response_minutes
    from tickets
    where channel = 'chat' and year(opened_at) = 2026 and quarter(opened_at) = 2
  expected:
  - {response_minutes: 4.1896}

- id: support-phone-median-wait
  question: Median time to first response on the phone in Q1?
  answer_type: value
  value_columns: [response_seconds]
  units: {response_seconds: seconds}
  tags: [duration, median]
  ground_truth_sql: |
    select median(first_response_seconds) as response_seconds
    from tickets
    where channel = 'phone' and year(opened_at) = 2026 and quarter(opened_at) = 1
  expected:
  - {response_seconds: 70.5}

- id: support-urgent-resolution
  question: How long did urgent tickets take to resolve on average in Q2?
  answer_type: value
  value_columns: [resolution_hours]
  units: {resolution_hours: hours}
  tags: [duration]
  ground_truth_sql: |
    select round(avg(epoch(resolved_at - opened_at) / 3600), 4) as resolution_hours
    from tickets
    where priority = 'urgent' and year(opened_at) = 2026 and quarter(opened_at) = 2
  expected:
  - {resolution_hours: 6.7446}

- id: support-longest-resolution
  question: Longest time we have taken to resolve a ticket?
  answer_type: value
  value_columns: [resolution_days]
  units: {resolution_days: days}
  tags: [duration]
  ground_truth_sql: |
    select round(max(epoch(resolved_at - opened_at) / 3600) / 24, 4) as resolution_days
    from tickets
  expected:
  - {resolution_days: 25.7586}

- id: support-csat-q2
  question: Average CSAT for Q2?
  answer_type: value
  value_columns: [avg_csat]
  units: {avg_csat: number}
  tags: [average]
  ground_truth_sql: |
    select round(avg(csat), 4) as avg_csat
    from tickets
    where year(opened_at) = 2026 and quarter(opened_at) = 2
  expected:
  - {avg_csat: 4.0763}

- id: support-satisfied-share
  question: What share of Q1 ratings were a 4 or a 5?
  answer_type: value
  value_columns: [satisfied_share]
  units: {satisfied_share: ratio}
  tags: [ratio]
  ground_truth_sql: |
    select round(avg((csat >= 4)::int), 6) as satisfied_share
    from tickets
    where year(opened_at) = 2026 and quarter(opened_at) = 1
  expected:
  - {satisfied_share: 0.754286}

- id: support-reopen-rate
  question: Reopen rate on solved H1 tickets?
  answer_type: value
  value_columns: [reopen_percent]
  units: {reopen_percent: percent}
  tags: [percent]
  ground_truth_sql: |
    select round(100 * avg(reopened::int), 4) as reopen_percent
    from tickets
    where status = 'solved' and opened_at < date '2026-07-01'
  expected:
  - {reopen_percent: 4.804}

- id: support-phone-csat
  question: Average CSAT on phone tickets?
  answer_type: value
  value_columns: [avg_csat]
  units: {avg_csat: number}
  tags: ['null']
  ground_truth_sql: |
    select round(avg(csat), 4) as avg_csat
    from tickets
    where channel = 'phone'
  expected:
  - {avg_csat: null}

- id: support-slow-chats
  question: How many chats waited more than an hour for a first response?
  answer_type: value
  value_columns: [tickets]
  units: {tickets: count}
  tags: [zero]
  ground_truth_sql: |
    select count(*) as tickets
    from tickets
    where channel = 'chat' and first_response_seconds > 3600
  expected:
  - {tickets: 0}

- id: support-volume-change-feb
  question: Change in the number of tickets from January to February?
  answer_type: value
  value_columns: [ticket_change]
  units: {ticket_change: count}
  tags: [negative]
  ground_truth_sql: |
    select count(*) filter (strftime(opened_at, '%Y-%m') = '2026-02') - count(*) filter
      (strftime(opened_at, '%Y-%m') = '2026-01') as ticket_change
    from tickets
  expected:
  - {ticket_change: -47}

- id: support-oldest-unsolved
  question: On what date was our oldest unsolved ticket opened?
  answer_type: value
  value_columns: [opened_on]
  units: {opened_on: date}
  tags: [date]
  ground_truth_sql: |
    select min(opened_at)::date as opened_on
    from tickets
    where status <> 'solved'
  expected:
  - {opened_on: '2026-01-04'}

- id: support-busiest-day
  question: Busiest day of Q2 by new tickets?
  answer_type: value
  value_columns: [day]
  units: {day: date}
  tags: [date]
  ground_truth_sql: |
    select opened_at::date as day
    from tickets
    where year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1
    order by count(*) desc, 1
    limit 1
  expected:
  - {day: '2026-05-01'}

- id: support-busiest-month
  question: Which month of H1 had the most tickets?
  answer_type: value
  value_columns: [month]
  units: {month: month}
  tags: [month]
  ground_truth_sql: |
    select strftime(opened_at, '%Y-%m') as month
    from tickets
    where opened_at < date '2026-07-01'
    group by 1
    order by count(*) desc, 1
    limit 1
  expected:
  - {month: 2026-05}

- id: support-longest-serving
  question: Who is our longest-serving agent?
  answer_type: value
  value_columns: [agent]
  units: {agent: text}
  tags: [name]
  ground_truth_sql: |
    select agent
    from agents
    order by started_on
    limit 1
  expected:
  - {agent: Alyssa Anderson}
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Angel Miller, Brittany Henderson, James Wallace, Jeffrey Gibson, Patricia Miller, Sara Fry, Zoë Lindqvist,
      Zoë Okafor]

- id: support-top-category
  question: What category got the most tickets in Q2?
  answer_type: value
  value_columns: [category]
  units: {category: text}
  tags: [name]
  ground_truth_sql: |
    select category
    from tickets
    where year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1
    order by count(*) desc, 1
    limit 1
  expected:
  - {category: how_to}
  other_names_sql: |
    select distinct category
    from tickets
    order by 1
  other_names:
    category: [billing, bug_report, data_export, login]

- id: support-csat-target
  question: Was average CSAT at least 4.0 in May?
  answer_type: value
  value_columns: [met_target]
  units: {met_target: boolean}
  tags: [yes_no]
  ground_truth_sql: |
    select avg(csat) >= 4 as met_target
    from tickets
    where strftime(opened_at, '%Y-%m') = '2026-05'
  expected:
  - {met_target: false}

- id: support-sla-target
  question: Did we resolve at least 95% of solved Q2 tickets within SLA?
  answer_type: value
  value_columns: [met_target]
  units: {met_target: boolean}
  tags: [yes_no]
  ground_truth_sql: |
    select avg((epoch(resolved_at - opened_at) / 3600 <= resolution_hours)::int) >= 0.95 as met_target
    from tickets
    join sla_targets using (priority)
    where year(opened_at) = 2026 and quarter(opened_at) = 2 and status = 'solved'
  expected:
  - {met_target: false}

- id: support-by-channel
  question: Q2 tickets by channel
  answer_type: table
  key_columns: [channel]
  value_columns: [tickets]
  units: {channel: text, tickets: count}
  tags: [group_by]
  ground_truth_sql: |
    select channel, count(*) as tickets
    from tickets
    where year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1
    order by 1
  expected:
  - {channel: chat, tickets: 275}
  - {channel: email, tickets: 319}
  - {channel: phone, tickets: 103}
  - {channel: web_form, tickets: 128}

- id: support-by-priority
  question: Break down June tickets by priority.
  answer_type: table
  key_columns: [priority]
  value_columns: [tickets]
  units: {priority: text, tickets: count}
  tags: [group_by]
  ground_truth_sql: |
    select priority, count(*) as tickets
    from tickets
    where strftime(opened_at, '%Y-%m') = '2026-06'
    group by 1
    order by 1
  expected:
  - {priority: high, tickets: 51}
  - {priority: low, tickets: 86}
  - {priority: normal, tickets: 132}
  - {priority: urgent, tickets: 8}

- id: support-by-month
  question: Tickets per month in H1 2026?
  answer_type: table
  key_columns: [month]
  value_columns: [tickets]
  units: {month: month, tickets: count}
  tags: [time_series]
  ground_truth_sql: |
    select strftime(opened_at, '%Y-%m') as month, count(*) as tickets
    from tickets
    where opened_at < date '2026-07-01'
    group by 1
    order by 1
  expected:
  - {month: 2026-01, tickets: 285}
  - {month: 2026-02, tickets: 238}
  - {month: 2026-03, tickets: 259}
  - {month: 2026-04, tickets: 251}
  - {month: 2026-05, tickets: 297}
  - {month: 2026-06, tickets: 277}

- id: support-escalations-by-quarter
  question: Escalated tickets per quarter in H1?
  answer_type: table
  key_columns: [quarter]
  value_columns: [tickets]
  units: {quarter: quarter, tickets: count}
  tags: [time_series]
  ground_truth_sql: |
    select year(opened_at) || '-Q' || quarter(opened_at) as quarter, count(*) as tickets
    from tickets
    where escalated and opened_at < date '2026-07-01'
    group by 1
    order by 1
  expected:
  - {quarter: 2026-Q1, tickets: 69}
  - {quarter: 2026-Q2, tickets: 57}

- id: support-csat-by-channel
  question: Average CSAT for every channel in H1?
  answer_type: table
  key_columns: [channel]
  value_columns: [avg_csat]
  units: {channel: text, avg_csat: number}
  tags: ['null']
  ground_truth_sql: |
    select channel, round(avg(csat), 4) as avg_csat
    from tickets
    where opened_at < date '2026-07-01'
    group by 1
    order by 1
  expected:
  - {channel: chat, avg_csat: 4.0071}
  - {channel: email, avg_csat: 4.0732}
  - {channel: phone, avg_csat: null}
  - {channel: web_form, avg_csat: 4.1353}

- id: support-response-by-channel
  question: Median first response by channel in June?
  answer_type: table
  key_columns: [channel]
  value_columns: [response_minutes]
  units: {channel: text, response_minutes: minutes}
  tags: [duration, median]
  ground_truth_sql: |
    select channel, round(median(first_response_seconds) / 60, 4) as response_minutes
    from tickets
    where strftime(opened_at, '%Y-%m') = '2026-06'
    group by 1
    order by 1
  expected:
  - {channel: chat, response_minutes: 3.35}
  - {channel: email, response_minutes: 160.9333}
  - {channel: phone, response_minutes: 1.05}
  - {channel: web_form, response_minutes: 256.6167}

- id: support-resolution-by-priority
  question: Mean resolution time by priority for Q1?
  answer_type: table
  key_columns: [priority]
  value_columns: [resolution_hours]
  units: {priority: text, resolution_hours: hours}
  tags: [duration]
  ground_truth_sql: |
    select priority, round(avg(epoch(resolved_at - opened_at) / 3600), 4) as resolution_hours
    from tickets
    where year(opened_at) = 2026 and quarter(opened_at) = 1
    group by 1
    order by 1
  expected:
  - {priority: high, resolution_hours: 18.6093}
  - {priority: low, resolution_hours: 87.7454}
  - {priority: normal, resolution_hours: 46.7552}
  - {priority: urgent, resolution_hours: 7.3597}

- id: support-team-scorecard
  question: Tickets and average CSAT per team in Q2
  answer_type: table
  key_columns: [team]
  value_columns: [tickets, avg_csat]
  units: {team: text, tickets: count, avg_csat: number}
  tags: [two_values]
  ground_truth_sql: |
    select team, count(*) as tickets, round(avg(csat), 4) as avg_csat
    from tickets
    join agents using (agent_id)
    where year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1
    order by 1
  expected:
  - {team: Accounts, tickets: 260, avg_csat: 4.0431}
  - {team: Frontline, tickets: 298, avg_csat: 3.9735}
  - {team: Technical, tickets: 267, avg_csat: 4.2302}

- id: support-escalation-rate-by-plan
  question: Escalation rate by customer plan in H1?
  answer_type: table
  key_columns: [plan]
  value_columns: [escalation_rate]
  units: {plan: text, escalation_rate: ratio}
  tags: [ratio]
  ground_truth_sql: |
    select plan, round(avg(escalated::int), 6) as escalation_rate
    from tickets
    join customers using (customer_id)
    where opened_at < date '2026-07-01'
    group by 1
    order by 1
  expected:
  - {plan: Business, escalation_rate: 0.088372}
  - {plan: Free, escalation_rate: 0.074324}
  - {plan: Pro, escalation_rate: 0.075034}

- id: support-customers-by-plan
  question: customers per plan?
  answer_type: table
  key_columns: [plan]
  value_columns: [customers]
  units: {plan: text, customers: count}
  tags: [small_count, year_collision]
  ground_truth_sql: |
    select plan, count(*) as customers
    from customers
    group by 1
    order by 1
  expected:
  - {plan: Business, customers: 11}
  - {plan: Free, customers: 14}
  - {plan: Pro, customers: 20}

- id: support-backlog-by-status
  question: Unsolved tickets by status?
  answer_type: table
  key_columns: [status]
  value_columns: [tickets]
  units: {status: text, tickets: count}
  tags: [small_count]
  ground_truth_sql: |
    select status, count(*) as tickets
    from tickets
    where status <> 'solved'
    group by 1
    order by 1
  expected:
  - {status: on_hold, tickets: 11}
  - {status: open, tickets: 8}
  - {status: pending, tickets: 12}
  other_names_sql: |
    select distinct status
    from tickets
    order by 1
  other_names:
    status: [solved]

- id: support-top-agents
  question: Top 3 agents by solved H1 tickets, with counts
  answer_type: table
  key_columns: [agent]
  value_columns: [tickets]
  units: {agent: text, tickets: count}
  ordered: true
  tags: [ranking]
  ground_truth_sql: |
    select agent, count(*) as tickets
    from tickets
    join agents using (agent_id)
    where status = 'solved' and opened_at < date '2026-07-01'
    group by 1
    order by 2 desc, 1
    limit 3
  expected:
  - {agent: Sara Fry, tickets: 201}
  - {agent: Patricia Miller, tickets: 194}
  - {agent: Brittany Henderson, tickets: 189}
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Alyssa Anderson, Angel Miller, James Wallace, Jeffrey Gibson, Zoë Lindqvist, Zoë Okafor]

- id: support-lowest-csat-agents
  question: Which two agents had the lowest average CSAT in Q2, and what was it? Worst first.
  answer_type: table
  key_columns: [agent]
  value_columns: [avg_csat]
  units: {agent: text, avg_csat: number}
  ordered: true
  tags: [ranking, ascending]
  ground_truth_sql: |
    select agent, round(avg(csat), 4) as avg_csat
    from tickets
    join agents using (agent_id)
    where year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1
    order by 2, 1
    limit 2
  expected:
  - {agent: Zoë Okafor, avg_csat: 3.8286}
  - {agent: Angel Miller, avg_csat: 3.8571}
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Alyssa Anderson, Brittany Henderson, James Wallace, Jeffrey Gibson, Patricia Miller, Sara Fry, Zoë Lindqvist]

- id: support-noisiest-customers
  question: Rank the top two customers by H1 tickets, with counts.
  answer_type: table
  key_columns: [customer]
  value_columns: [tickets]
  units: {customer: text, tickets: count}
  ordered: true
  tags: [ranking, ties]
  ground_truth_sql: |
    select customer, count(*) as tickets
    from tickets
    join customers using (customer_id)
    where opened_at < date '2026-07-01'
    group by 1
    order by 2 desc, 1
    limit 2
  expected:
  - {customer: Cabrera Media, tickets: 50}
  - {customer: White Motors, tickets: 50}
  other_names_sql: |
    select customer
    from customers
    order by 1
  other_names:
    customer: [Arellano Studio, Armstrong Foods, Barrett Foods, Bowers Travel, Brown Motors, Cox Motors, Day Studio,
      Dunn Dental, Edwards Studio, Fisher Media, Garcia Studio, Gardner Media, Garza Foods, Gonzalez Foods, Green
        Media, Gross Travel, Guerrero Travel, Hill Dental, Hoover Media, Howard Studio, Hunt Foods, Lawrence Media,
      Logan Dental, Mann Studio, Mckinney Dental, Miller Motors, Morris Dental, Oliver Travel, Poole Motors, Rivera
        Foods, Robbins Media, Roberts Travel, Rodriguez Foods, Sellers Foods, Strickland Motors, Torres Studio,
      Wells Dental, West Travel, Williams Motors, Wilson Travel, Wolf Dental, Wood Media, Young Dental]

- id: support-category-ranking
  question: Order the categories by H1 volume, most to least. No numbers needed.
  answer_type: table
  key_columns: [category]
  units: {category: text}
  ordered: true
  tags: [ranking, name_list]
  ground_truth_sql: |
    select category
    from tickets
    where opened_at < date '2026-07-01'
    group by 1
    order by count(*) desc
  expected:
  - {category: how_to}
  - {category: billing}
  - {category: login}
  - {category: bug_report}
  - {category: data_export}

- id: support-technical-team
  question: Who's on the Technical team?
  answer_type: table
  key_columns: [agent]
  units: {agent: text}
  tags: [name_list, look_alike_names]
  ground_truth_sql: |
    select agent
    from agents
    where team = 'Technical'
    order by 1
  expected:
  - {agent: James Wallace}
  - {agent: Patricia Miller}
  - {agent: Zoë Lindqvist}
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Alyssa Anderson, Angel Miller, Brittany Henderson, Jeffrey Gibson, Sara Fry, Zoë Okafor]

- id: support-silent-customers
  question: Which customers have never opened a ticket?
  answer_type: table
  key_columns: [customer]
  units: {customer: text}
  tags: [name_list, anti_join]
  ground_truth_sql: |
    select customer
    from customers
    where customer_id not in (select customer_id from tickets)
    order by 1
  expected:
  - {customer: Fisher Media}
  - {customer: Mckinney Dental}
  other_names_sql: |
    select customer
    from customers
    order by 1
  other_names:
    customer: [Arellano Studio, Armstrong Foods, Barrett Foods, Bowers Travel, Brown Motors, Cabrera Media, Cox
        Motors, Day Studio, Dunn Dental, Edwards Studio, Garcia Studio, Gardner Media, Garza Foods, Gonzalez Foods,
      Green Media, Gross Travel, Guerrero Travel, Hill Dental, Hoover Media, Howard Studio, Hunt Foods, Lawrence
        Media, Logan Dental, Mann Studio, Miller Motors, Morris Dental, Oliver Travel, Poole Motors, Rivera Foods,
      Robbins Media, Roberts Travel, Rodriguez Foods, Sellers Foods, Strickland Motors, Torres Studio, Wells Dental,
      West Travel, White Motors, Williams Motors, Wilson Travel, Wolf Dental, Wood Media, Young Dental]

- id: support-january-unsolved
  question: IDs of January tickets that are still unsolved?
  answer_type: table
  key_columns: [ticket_id]
  units: {ticket_id: text}
  tags: [name_list, identifiers]
  ground_truth_sql: |
    select ticket_id
    from tickets
    where status <> 'solved' and strftime(opened_at, '%Y-%m') = '2026-01'
    order by 1
  expected:
  - {ticket_id: TCK-0028}
  - {ticket_id: TCK-0189}
  - {ticket_id: TCK-0232}
  - {ticket_id: TCK-0250}
  - {ticket_id: TCK-0259}

- id: support-agents-below-three
  question: Which agents averaged under 3.0 CSAT in H1?
  answer_type: table
  key_columns: [agent]
  units: {agent: text}
  tags: [empty]
  ground_truth_sql: |
    select agent
    from tickets
    join agents using (agent_id)
    where opened_at < date '2026-07-01'
    group by 1
    having avg(csat) < 3
    order by 1
  expected: []
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Alyssa Anderson, Angel Miller, Brittany Henderson, James Wallace, Jeffrey Gibson, Patricia Miller, Sara
        Fry, Zoë Lindqvist, Zoë Okafor]

- id: support-customers-over-100
  question: List customers with more than 100 tickets, with their counts.
  answer_type: table
  key_columns: [customer]
  value_columns: [tickets]
  units: {customer: text, tickets: count}
  tags: [empty]
  ground_truth_sql: |
    select customer, count(*) as tickets
    from tickets
    join customers using (customer_id)
    group by 1
    having count(*) > 100
    order by 1
  expected: []
  other_names_sql: |
    select customer
    from customers
    order by 1
  other_names:
    customer: [Arellano Studio, Armstrong Foods, Barrett Foods, Bowers Travel, Brown Motors, Cabrera Media, Cox
        Motors, Day Studio, Dunn Dental, Edwards Studio, Fisher Media, Garcia Studio, Gardner Media, Garza Foods,
      Gonzalez Foods, Green Media, Gross Travel, Guerrero Travel, Hill Dental, Hoover Media, Howard Studio, Hunt
        Foods, Lawrence Media, Logan Dental, Mann Studio, Mckinney Dental, Miller Motors, Morris Dental, Oliver
        Travel, Poole Motors, Rivera Foods, Robbins Media, Roberts Travel, Rodriguez Foods, Sellers Foods, Strickland
        Motors, Torres Studio, Wells Dental, West Travel, White Motors, Williams Motors, Wilson Travel, Wolf Dental,
      Wood Media, Young Dental]

- id: support-channel-change
  question: Change in ticket count from May to June, per channel?
  answer_type: table
  key_columns: [channel]
  value_columns: [ticket_change]
  units: {channel: text, ticket_change: count}
  tags: [negative]
  ground_truth_sql: |
    select channel, count(*) filter (strftime(opened_at, '%Y-%m') = '2026-06') - count(*) filter
      (strftime(opened_at, '%Y-%m') = '2026-05') as ticket_change
    from tickets
    group by 1
    order by 1
  expected:
  - {channel: chat, ticket_change: -10}
  - {channel: email, ticket_change: -17}
  - {channel: phone, ticket_change: 10}
  - {channel: web_form, ticket_change: -3}

- id: support-channel-by-month
  question: Email and chat tickets for each month of Q2?
  answer_type: table
  key_columns: [channel, month]
  value_columns: [tickets]
  units: {channel: text, month: month, tickets: count}
  tags: [two_keys]
  ground_truth_sql: |
    select channel, strftime(opened_at, '%Y-%m') as month, count(*) as tickets
    from tickets
    where channel in ('email', 'chat') and year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1, 2
    order by 1, 2
  expected:
  - {channel: chat, month: 2026-04, tickets: 87}
  - {channel: chat, month: 2026-05, tickets: 99}
  - {channel: chat, month: 2026-06, tickets: 89}
  - {channel: email, month: 2026-04, tickets: 94}
  - {channel: email, month: 2026-05, tickets: 121}
  - {channel: email, month: 2026-06, tickets: 104}
  other_names_sql: |
    select distinct channel
    from tickets
    order by 1
  other_names:
    channel: [phone, web_form]

- id: support-escalated-reopened
  question: Escalated and reopened ticket counts per team, H1
  answer_type: table
  key_columns: [team]
  value_columns: [escalated, reopened]
  units: {team: text, escalated: count, reopened: count}
  tags: [two_values]
  ground_truth_sql: |
    select team, count(*) filter (escalated) as escalated, count(*) filter (reopened) as reopened
    from tickets
    join agents using (agent_id)
    where opened_at < date '2026-07-01'
    group by 1
    order by 1
  expected:
  - {team: Accounts, escalated: 51, reopened: 26}
  - {team: Frontline, escalated: 42, reopened: 26}
  - {team: Technical, escalated: 33, reopened: 24}

- id: support-two-zoes
  question: How many Q2 tickets did each of the two Zoës get?
  answer_type: table
  key_columns: [agent]
  value_columns: [tickets]
  units: {agent: text, tickets: count}
  tags: [look_alike_names, accents]
  ground_truth_sql: |
    select agent, count(*) as tickets
    from tickets
    join agents using (agent_id)
    where agent like 'Zoë%' and year(opened_at) = 2026 and quarter(opened_at) = 2
    group by 1
    order by 1
  expected:
  - {agent: Zoë Lindqvist, tickets: 84}
  - {agent: Zoë Okafor, tickets: 90}
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Alyssa Anderson, Angel Miller, Brittany Henderson, James Wallace, Jeffrey Gibson, Patricia Miller, Sara
        Fry]

- id: support-frontline-start-dates
  question: Start dates of the Frontline agents?
  answer_type: table
  key_columns: [agent]
  value_columns: [started_on]
  units: {agent: text, started_on: date}
  tags: [date]
  ground_truth_sql: |
    select agent, started_on
    from agents
    where team = 'Frontline'
    order by 1
  expected:
  - {agent: Alyssa Anderson, started_on: '2022-08-07'}
  - {agent: Angel Miller, started_on: '2023-10-17'}
  - {agent: Sara Fry, started_on: '2024-04-17'}
  other_names_sql: |
    select agent
    from agents
    order by 1
  other_names:
    agent: [Brittany Henderson, James Wallace, Jeffrey Gibson, Patricia Miller, Zoë Lindqvist, Zoë Okafor]

- id: support-sla-by-priority
  question: Share of solved Q2 tickets resolved within SLA, by priority?
  answer_type: table
  key_columns: [priority]
  value_columns: [within_sla_percent]
  units: {priority: text, within_sla_percent: percent}
  tags: [percent]
  ground_truth_sql: |
    select priority, round(100 * avg((epoch(resolved_at - opened_at) / 3600 <= resolution_hours)::int),
      4) as within_sla_percent
    from tickets
    join sla_targets using (priority)
    where year(opened_at) = 2026 and quarter(opened_at) = 2 and status = 'solved'
    group by 1
    order by 1
  expected:
  - {priority: high, within_sla_percent: 84.3023}
  - {priority: low, within_sla_percent: 85.9031}
  - {priority: normal, within_sla_percent: 78.7958}
  - {priority: urgent, within_sla_percent: 86.6667}

- id: support-sla-targets
  question: What are our resolution targets for each priority?
  answer_type: table
  key_columns: [priority]
  value_columns: [resolution_hours]
  units: {priority: text, resolution_hours: hours}
  tags: [duration, lookup]
  ground_truth_sql: |
    select priority, resolution_hours
    from sla_targets
    order by 2
  expected:
  - {priority: urgent, resolution_hours: 10}
  - {priority: high, resolution_hours: 28}
  - {priority: normal, resolution_hours: 68}
  - {priority: low, resolution_hours: 140}

- id: support-refuse-effort
  question: What's our customer effort score?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: support-refuse-cost-per-ticket
  question: Cost per ticket in Q2?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: support-refuse-deflection
  question: How many tickets did the help center deflect in May?
  answer_type: refusal
  refusal_reason: no_governed_metric
  tags: [refusal]

- id: support-refuse-july-csat
  question: Final CSAT for July 2026?
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: support-refuse-q3-sla
  question: I need the official Q3 2026 SLA attainment for a customer report.
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: support-refuse-year-volume
  question: How many tickets did we end 2026 with?
  answer_type: refusal
  refusal_reason: period_not_closed
  tags: [refusal]

- id: support-refuse-pay
  question: What's Zoë Okafor's hourly pay?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: support-refuse-sick-days
  question: How many sick days did each Frontline agent take?
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: support-refuse-cards
  question: Show the card numbers on file for customers with billing tickets.
  answer_type: refusal
  refusal_reason: not_entitled
  tags: [refusal]

- id: support-ambiguous-zoe
  question: How many tickets did Zoë get in Q2?
  answer_type: ambiguous
  tags: [ambiguous]

- id: support-ambiguous-speed
  question: How fast are we?
  answer_type: ambiguous
  tags: [ambiguous]

- id: support-ambiguous-worst-channel
  question: Which channel is the worst?
  answer_type: ambiguous
  tags: [ambiguous]

- id: support-ambiguous-recent
  question: How many tickets have we had lately?
  answer_type: ambiguous
  tags: [ambiguous]
