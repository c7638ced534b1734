"""Prints one input for a seed and a size from 1 to 100."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
largest = int(10 ** (12 * size / 100))
print(random.randint(0, largest), random.randint(0, largest))
