name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      # The baseline's effort counters come from this release's solvers.
      image: debian:12
      # For the Slurm test's network namespace and the full-disk test's mount.
      options: --cap-add SYS_ADMIN --cap-add NET_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory '*'
      - name: Tests, linters and the gate
        run: .ci/run
      - name: Packages
        run: scripts/check-install
      - name: The gate's table, and the report
        if: ${{ !cancelled() && hashFiles('results/latest/ci.json') != '' }}
        run: |
          build/bin/amk report results/baseline.json results/latest/ci.json -o site
          build/bin/amk check --no-time results/baseline.json results/latest/ci.json \
            --export site/benchmark.json >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v5
        if: ${{ !cancelled() && hashFiles('site/index.html') != '' }}
        with:
          path: site

  # No second build fits in .ci/run's 25 minutes on two cores.
  sanitizers:
    runs-on: ubuntu-latest
    container:
      image: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory '*'
      - run: ./run sanitize

  current-solvers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      # The tests left out need Debian's programs, or do not depend on the solvers' versions.
      - run: ./run --current test -m "not system" --ignore=tests/plots --ignore=tests/docs

  publish:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
