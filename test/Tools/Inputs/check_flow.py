"""Checks that the blocks in a report agree with its figures and with each other."""

import json
import math
import re
import sys

page = open(sys.argv[1], encoding="utf-8").read()
data = json.loads(re.findall(r'application/json">(.*?)</script>', page)[0])
assert data["functions"]
for function in data["functions"]:
    blocks = function["newBlocks"]
    taken = sum(count for block in blocks for _, count in block[5:])
    assert math.isclose(taken, function["after"]["jumps"], rel_tol=0.01, abs_tol=0.01)
    assert sum(block[2] for block in blocks) == function["after"]["bytes"]
    assert math.isclose(blocks[0][3], 1, rel_tol=0.01) or taken, function["name"]
    for _, _, _, runs, _, *jumps in function["oldBlocks"] + blocks:
        assert sum(count for _, count in jumps) <= 1.01 * runs, function["name"]
