"""Hides a number from 1 to 1000, and answers ten guesses with `<`, `>` or `=`."""

import sys
from pathlib import Path

hidden = int(Path(sys.argv[1]).read_text())
for _ in range(10):
    line = sys.stdin.readline().strip()
    if not line.isdecimal():
        sys.exit(f"expected a guess, got {line!r}")
    guess = int(line)
    print("<" if hidden < guess else ">" if hidden > guess else "=", flush=True)
    if guess == hidden:
        sys.exit(0)
sys.exit("not found in ten guesses")
