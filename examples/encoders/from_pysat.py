#!/usr/bin/env python3
"""Wraps a library's encoding for `--encoding`. Needs `pip install python-sat`."""

import sys

from pysat.card import CardEnc, EncType

n, k = map(int, sys.argv[1:])
formula = CardEnc.atmost(list(range(1, n + 1)), bound=k, top_id=n, encoding=EncType.kmtotalizer)
formula.to_fp(sys.stdout)
