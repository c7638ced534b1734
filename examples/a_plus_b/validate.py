"""A legal input is one line with two integers from 0 to 10^12."""

import re
import sys

numbers = re.fullmatch(r"(\d+) (\d+)\n", sys.stdin.read())
if not numbers or max(map(int, numbers.groups())) > 10**12:
    sys.exit("expected two integers from 0 to 10^12")
