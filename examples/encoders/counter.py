#!/usr/bin/env python3
"""An encoder for `--encoding`: prints DIMACS for "at most K of the variables 1..N"."""

import sys

n, k = map(int, sys.argv[1:])


def reached(i: int, j: int) -> int:
    """The new variable that says: at least j of the first i inputs are true."""
    return n + (i - 1) * k + j


for i in range(1, n + 1):
    print(-i, reached(i, 1), 0)
    if i > 1:
        for j in range(1, k + 1):
            print(-reached(i - 1, j), reached(i, j), 0)
        for j in range(1, k):
            print(-i, -reached(i - 1, j), reached(i, j + 1), 0)
        print(-i, -reached(i - 1, k), 0)
