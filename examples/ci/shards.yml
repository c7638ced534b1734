# One run on four machines. Copy to .github/workflows/, and set the repository variable CASEJUDGE_GIT to
# casejudge's git URL. The `merge` job gives the verdict, and fails if a shard is missing.
name: judge in shards

on: [push, pull_request]

permissions:
  contents: read

jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      - env:
          SOURCE: ${{ vars.CASEJUDGE_GIT }}
        run: |
          rustup update stable
          cargo install --locked --git "$SOURCE" --root tool casejudge
      - uses: actions/upload-artifact@v7
        with:
          name: judge
          path: tool/bin/judge

  shard:
    needs: install
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: judge
          path: .tool
      - run: |
          chmod +x .tool/judge
          .tool/judge cases/ --shard ${{ matrix.shard }}/${{ strategy.job-total }} --json shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          chmod +x judge
          ./judge merge shard-*.json --html report.html --csv grades.csv
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report.html
            grades.csv
