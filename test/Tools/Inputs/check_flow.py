"""Checks that the blocks in a report agree with its figures."""

import json
import math
import re
import sys

page = open(sys.argv[1], encoding="utf-8").read()
data = json.loads(re.findall(r'application/json">(.*?)</script>', page)[0])
copies = 0
for function in data["functions"]:
    old, new = function["oldBlocks"], function["newBlocks"]
    copies += len(new) - len(old)
    for blocks, figures in (old, function["before"]), (new, function["after"]):
        taken = sum(count for block in blocks for _, count in block[6:])
        assert math.isclose(taken, figures["jumps"], rel_tol=0.01, abs_tol=0.01)
        assert blocks[-1][2] + blocks[-1][3] == figures["bytes"]
    for number, _, _, _, runs, *_ in old:
        shared = sum(block[4] for block in new if block[1] == number)
        assert math.isclose(runs, shared, rel_tol=0.01), (function["name"], number)
    for number, origin, _, _, runs, lines, *_ in new:
        if number != origin:
            assert runs > 0 and set(lines) <= set(old[origin][5]), function["name"]
assert copies, "the input no longer has a block that is copied"
