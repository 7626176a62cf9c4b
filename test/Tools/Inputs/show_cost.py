"""Prints what FileCheck needs of the JSON of `layline cost`, checking its sums."""

import json
import math
import sys

cost = json.load(sys.stdin)
for name, count in cost["terms"].items():
    parts = sum(function["terms"][name] for function in cost["functions"])
    assert math.isclose(parts, count), name
weighted = sum(cost["weights"][name] * n for name, n in cost["terms"].items())
assert math.isclose(weighted, cost["cost"])
assert cost.get("nanoseconds") == (cost["cost"] if cost["profiled"] else None)

for function in sorted(cost["functions"], key=lambda each: each["symbol"]):
    thousands = round(function["terms"]["instructions"] / 1000)
    print(f"{function['symbol']} runs={function['runs']:.0f} thousands={thousands}")
for callee in cost["external"]:
    print(f"{callee['symbol']} calls={callee['calls']:.0f} {callee['measured']}")
