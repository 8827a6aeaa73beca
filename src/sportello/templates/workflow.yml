name: Assistant tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: encoders-${{ hashFiles('config.yml', 'requirements.txt') }}
      - run: pip install -r requirements.txt
      - run: sportello data validate
      - run: sportello test --fail-on-prediction-errors
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results/
