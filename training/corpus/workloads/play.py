#!/usr/bin/python3
"""Has a chess engine search three positions: play.py PROTOCOL LIMIT COMMAND...

LIMIT is the engine's words for a fixed depth. An engine stops searching when it sees
more input, so a pipe of commands will not do.
"""

import subprocess
import sys

POSITIONS = [
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/1P2PN2/PBPNBPPP/R2QK2R w KQ - 0 8",
    "2r2rk1/1b1q1pp1/p2p1n1p/1p2p3/4P3/1BPP1N1P/P2Q1PP1/R3R1K1 b - - 0 21",
    "8/5pk1/1r4p1/p2R3p/P4P2/4K1P1/7P/8 w - - 0 41",
]
REQUESTS = {
    "uci": "isready\nposition fen {}\ngo {}",
    "xboard": "new\neasy\nforce\nsetboard {}\nst 1000\n{}\ngo",
}
ANSWERS = ("bestmove ", "move ")


def main(protocol: str, limit: str, *command: str) -> int:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as engine:
        assert engine.stdin and engine.stdout
        print(protocol, file=engine.stdin)
        if protocol == "uci":
            for option in ("Threads value 1", "OwnBook value false"):
                print("setoption name", option, file=engine.stdin)
        for position in POSITIONS:
            request = REQUESTS[protocol].format(position, limit)
            print(request, file=engine.stdin, flush=True)
            print(next(line for line in engine.stdout if line.startswith(ANSWERS)))
        engine.communicate("quit\n")
    return engine.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
