#!/usr/bin/env python3
"""An encoder for `--weighted`: the weights on standard input add up to at most K."""

import itertools
import sys

n, k = map(int, sys.argv[1:])
weights = map(int, sys.stdin.read().split())
fresh = itertools.count(n + 1)

# For each sum that the inputs so far can reach, the new variable that says that they do.
before: dict[int, int] = {}
for x, weight in enumerate(weights, 1):
    sums = {weight, *before, *(total + weight for total in before)}
    after = {total: next(fresh) for total in sorted(sums) if total <= k}
    print(-x, after[weight], 0)
    for total, reached in before.items():
        print(-reached, after[total], 0)
        if total + weight <= k:
            print(-x, -reached, after[total + weight], 0)
        else:
            print(-x, -reached, 0)
    before = after
