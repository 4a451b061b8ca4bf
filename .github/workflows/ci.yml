# The hosted lanes need no GPU. To add one, register a self-hosted runner with the label `amd` or
# `nvidia`, and set the repository variable AMD_RUNNER or NVIDIA_RUNNER to `true`. Without the
# variable the job is skipped, where it would otherwise wait a day for a runner.
#
# Pull requests from forks never get a GPU job. Since one could edit this file, also require
# approval for all outside contributors, under Settings > Actions.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  hosted:
    name: ${{ matrix.lane }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        lane: [host, lint, sanitize, emulated, nvidia, amd, amd-trace, package]
    env:
      SPARSEBRIDGE_JUNIT: build/junit
    steps:
      # Without git, the checkout would be no repository.
      - name: Install git
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: matrix.lane == 'lint' || matrix.lane == 'nvidia'
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - id: lane
        run: .ci/run ${{ matrix.lane }}
      - if: ${{ !cancelled() }}
        uses: ./.github/actions/publish-results
        with:
          lane: ${{ matrix.lane }}
          outcome: ${{ steps.lane.outcome }}

  amd-gpu:
    if: >-
      vars.AMD_RUNNER == 'true' &&
      (github.event_name != 'pull_request' ||
       github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: [self-hosted, amd]
    timeout-minutes: 90
    env:
      SPARSEBRIDGE_BACKEND: amd # By name, so that a missing GPU or toolkit fails.
      SPARSEBRIDGE_JUNIT: build/junit
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: lane
        run: scripts/test
      - if: ${{ !cancelled() }}
        uses: ./.github/actions/publish-results
        with:
          lane: amd-gpu
          outcome: ${{ steps.lane.outcome }}

  nvidia-gpu:
    if: >-
      vars.NVIDIA_RUNNER == 'true' &&
      (github.event_name != 'pull_request' ||
       github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: [self-hosted, nvidia]
    timeout-minutes: 90
    env:
      SPARSEBRIDGE_BACKEND: nvidia # By name, so that a missing GPU or toolkit fails.
      SPARSEBRIDGE_JUNIT: build/junit
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: lane
        run: scripts/test
      - if: ${{ !cancelled() }}
        uses: ./.github/actions/publish-results
        with:
          lane: nvidia-gpu
          outcome: ${{ steps.lane.outcome }}
