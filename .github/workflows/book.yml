name: Book

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      # This runs the linters, `make test` and `make test-all`, and allows no skip.
      # The runner comes with npm, Firefox, geckodriver and a Chromium that is not a snap.
      - run: .ci/run
      - run: make book pdf
      - run: cp _build/pdf/*.pdf _build/html/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # A reader who installs today gets today's libraries, not the pinned ones.
  newest-libraries:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - run: python -m pip install . nbval hypothesis pyyaml
      - run: python -m pytest chapters
