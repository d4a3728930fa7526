# Reruns the queries behind the keys every week, and opens a ticket if any has drifted.
# It never changes a key: a person decides each drift.
name: Key drift

on:
  schedule:
    - cron: "43 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read
  issues: write

env:
  SUITE: evals

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install -r requirements.txt
      - name: Check the keys
        id: check
        env:
          # Without this secret, the database is the one in grader-audit.toml, or the suite's data/ folder.
          GRADER_AUDIT_DATABASE: ${{ secrets.GRADER_AUDIT_DATABASE }}
        run: grader-audit keys check "$SUITE" > drift.txt 2>&1
      # The ticket quotes the rows that changed. Whoever can read the repository's issues can read them.
      - name: Open or update the ticket
        if: ${{ failure() && steps.check.outcome == 'failure' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TITLE: Answer keys need a decision
        run: |
          {
            echo 'A key has drifted, or its query failed. Fix the data or the query, or accept the new result'
            echo 'with `grader-audit keys freeze ENV --case ID --overwrite`.'
            echo
            head -n 200 drift.txt | cut -c 1-250 | sed 's/^/    /'
          } > ticket.md
          number=$(gh issue list --state open --search "in:title \"$TITLE\"" --json number --jq '.[0].number // empty')
          if [ -n "$number" ]; then
            gh issue comment "$number" --body-file ticket.md
          else
            gh issue create --title "$TITLE" --body-file ticket.md
          fi
