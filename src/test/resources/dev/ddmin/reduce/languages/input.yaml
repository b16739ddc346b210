name: nightly
jobs:
  build:
    steps:
      - run: make
      - name: upload  # may be slow
        with: {path: out, days: 3}
        retries: -1
  test:
    steps: [unit, system]
