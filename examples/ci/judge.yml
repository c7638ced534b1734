# Copy to .github/workflows/judge.yml, and set the repository variable CASEJUDGE_GIT to casejudge's git URL.
# The first ten failures are annotated on the lines of their cases, and the step's summary lists the rest.
name: judge

on: [push, pull_request]

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Install the judge
        env:
          SOURCE: ${{ vars.CASEJUDGE_GIT }}
        run: |
          rustup update stable
          cargo install --locked --git "$SOURCE" casejudge
      - run: judge cases/ --color always --junit reports/junit.xml --html reports/index.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports/
