name: Check

# Nothing here needs a secret or write access, so it works for pull requests from forks.
on: pull_request

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  evidence:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the comparison needs the merge base
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install claimgraph
        run: bash .github/install.sh
      - name: Summarise what changes in the evidence
        run: claimgraph diff "origin/$GITHUB_BASE_REF" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: List the problems in the summary
        # GitHub shows only ten annotations of each level. The indent keeps contributors' text as text.
        run: |
          printf '\n## Check\n\n' >> "$GITHUB_STEP_SUMMARY"
          claimgraph check --all | sed 's/^/    /' | head -c 500000 >> "$GITHUB_STEP_SUMMARY"
      - name: Check the base
        run: claimgraph check --strict --format github
      - name: Build the site
        run: claimgraph build --site-dir site
      - name: Keep the site for reviewers
        uses: actions/upload-artifact@v7
        with:
          name: site
          path: site
          retention-days: 14
