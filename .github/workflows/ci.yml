name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  everything:
    name: Linux, all checks
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages, as root.
    container:
      image: debian:12
      options: --init --privileged
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git maven procps python3
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  system:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: ./.github/actions/dist
      - if: runner.os == 'macOS'
        run: brew install tmux
      - run: mvn -B --no-transfer-progress -Dquick verify

  sandbox:
    name: macOS, the sandbox
    runs-on: macos-15
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: mvn -B --no-transfer-progress -Dquick -pl sandbox -am test '-Dtest=dev/reins/sandbox/**/*Test' -Dsurefire.failIfNoSpecifiedTests=false
      - name: A command writes in the workspace, and reads nothing of the home folder
        run: |
          echo secret >~/planted
          ./reins --offline sandbox -- sh -c 'touch made && ! cat ~/planted'
