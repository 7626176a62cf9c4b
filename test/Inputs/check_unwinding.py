"""Reads assembly for AArch64 or RISC-V, and fails unless the unwind table says the
same at both ends of each branch. A program would notice only in a signal handler."""

import re
import sys


def apply(directive, operands, state, saved):
    match directive:
        case "def_cfa":
            state["base"], state["offset"] = operands
        case "def_cfa_register":
            (state["base"],) = operands
        case "def_cfa_offset":
            (state["offset"],) = operands
        case "offset":
            state[operands[0]] = operands[1]
        case "restore" | "same_value":
            state.pop(operands[0], None)
        case "remember_state":
            saved.append(dict(state))
        case "restore_state":
            state.clear()
            state.update(saved.pop())


def wrong_labels(text):
    state, saved = {"base": "sp", "offset": "0"}, []
    at_label, waiting, branches = {}, [], []
    for line in re.sub(r"(//|# ).*", "", text).replace("wsp", "sp").splitlines():
        first, *operands = line.replace(",", " ").split() or ["."]
        if first.endswith(":"):
            waiting.append(first[:-1])
        elif first.startswith(".cfi_"):
            apply(first[5:], operands, state, saved)
        elif not first.startswith("."):
            at_label |= {label: dict(state) for label in waiting}
            waiting = []
            branches += [(to, dict(state)) for to in operands if to[:4] == ".LBB"]
    return {to for to, state in branches if at_label.get(to, state) != state}


functions = re.findall(r"\.cfi_startproc.*?\.cfi_endproc", sys.stdin.read(), re.DOTALL)
wrong = sorted(label for text in functions for label in wrong_labels(text))
if wrong or not functions:
    sys.exit(f"{len(functions)} functions; the table is wrong at {wrong}")
