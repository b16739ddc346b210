name: CI

on:
  push:
    branches: ['**']
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: command -v mvn || brew install maven
      # The other end-to-end tests read /proc and use GNU tools.
      - run: mvn --batch-mode --no-transfer-progress verify -Dit.test=LibraryIT
      - name: Reduce an example, with the native libraries
        run: |
          cd examples/select
          status=0
          ../../target/ddmin --oracle crashes.sh -o result bug.html 2>notices || status=$?
          cat notices
          [ "$status" = 0 ]
          cmp result expected.html
          if grep -q 'did not load' notices; then exit 1; fi
