# Runs the agent on every pull request and every night, and fails if it got worse.
name: Agent gate

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: agent-gate-${{ github.ref }}
  cancel-in-progress: true

env:
  # Set these three. BASELINE is the --out file of the last run that you accepted, committed.
  SUITE: evals
  AGENT: ledger_agent.py:answer
  BASELINE: baseline.json

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # requirements.txt lists grader-audit and whatever the agent needs.
      - name: Install
        run: python -m pip install -r requirements.txt
      # The target branch's baseline counts, so that a pull request cannot lower its own bar.
      - name: Take the baseline from the target branch
        if: github.event_name == 'pull_request'
        run: |
          if git cat-file -e "HEAD^1:$BASELINE" 2>/dev/null; then
            git show "HEAD^1:$BASELINE" > "$BASELINE"
          fi
      # Give the agent its keys here, under `env`, from the repository's secrets.
      - name: Run the agent
        run: grader-audit agent run "$SUITE" --agent "$AGENT" --out results.json
      - name: Gate
        run: grader-audit agent gate --results results.json --baseline "$BASELINE" --markdown gate.md
      - name: Show the scorecard
        if: ${{ !cancelled() }}
        run: |
          for file in gate.md results.scorecard.md; do
            if [ -f "$file" ]; then cat "$file" >> "$GITHUB_STEP_SUMMARY"; fi
          done
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: agent-scorecard
          path: results.*
