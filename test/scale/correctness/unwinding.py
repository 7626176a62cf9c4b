"""Shrink-wrapped functions can be unwound from each of their calls.

A function starts with paths that need no frame, so that LLVM moves its prologue
down. The unwind table then has to say, block by block, whether there is one.
drivers/unwinding.cpp throws and takes the backtraces.
"""

import itertools
from collections.abc import Iterator

from harness.toolchain import AARCH64, Target

from . import differential
from .case import Case
from .differential import Generated, block
from .draws import Dice, Draw
from .settings import Settings

_COUNT = 5000
_FUNCTIONS = 3
_CHANCES_TO_NEST = (0.6, 0.25, 0)  # By depth.

# A backtrace needs tables for functions that cannot throw, which SPARC would lack.
_TABLES = "-fasynchronous-unwind-tables"
# Each is given to a quarter of the programs.
_FLAGS = (
    ("-fstack-clash-protection",),
    ("-fno-omit-frame-pointer",),
    ("-fno-asynchronous-unwind-tables", "-funwind-tables"),
)
_AARCH64_FLAGS = (
    ("-mbranch-protection=standard",),
    ("-mbranch-protection=pac-ret+leaf",),
)

# Beyond the offsets that fit in an instruction, a page, and a guard area.
_FRAME_SIZES = (24, 600, 5000, 70000)


def cases(settings: Settings) -> Iterator[Case]:
    # LLVM's own placement follows Layline's weights, so it can go wrong too.
    builds = {**settings.schedulers, "normal": settings.with_scheduler("normal")}
    return differential.cases(settings, _COUNT, generate, builds)


def generate(draw: Draw) -> Generated:
    dice = draw.dice()
    writer = _Writer(dice)
    functions = [writer.function() for _ in range(_FUNCTIONS)]
    return Generated("unwinding", "c++", functions, _flags(dice, draw.target))


def _flags(dice: Dice, target: Target) -> list[str]:
    groups = _FLAGS + (_AARCH64_FLAGS if target == AARCH64 else ())
    chosen = [group for group in groups if dice.chance(0.25)]
    return [_TABLES, *itertools.chain(*chosen)]


class _Writer:
    """In what it writes, U, V, W and D live across calls, and so take saved registers.

    No expression has two calls, or a call and a global, whose order would be open.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._sites = itertools.count()
        self._written = 0
        self._is_plain = False

    def function(self) -> list[str]:
        # The other statements often keep LLVM from shrink-wrapping.
        self._is_plain = self._dice.chance(0.5)
        lines = []
        for _ in range(self._dice.choice((0, 0, 1, 2))):
            lines += self._frameless()
        # An argument that outlives a call often pulls the prologue to the entry.
        u, v = ("X", "Y") if self._dice.chance(0.15) else ("Globals[1]", "Globals[2]")
        framed = [f"unsigned U = {u}, V = {v}, W = V % 8;", "double D = W;"]
        framed += self._statements(0, self._dice.randint(2, 5))
        if self._dice.chance(0.3):
            framed += [self._return()]
        lines += block(f"if ({self._entry_condition()})", framed)
        if self._dice.chance(0.1):
            lines += self._frameless()
        last = self._dice.choice(("0", "0", "Keys[0]", self._call("0")))
        self._written += 1
        return [*lines, f"return {last};"]

    def _entry_condition(self) -> str:
        """Some look likely and some do not, so the frame is placed early or late."""
        value = self._dice.randrange(1, 7)
        unlikely = (f"X == {value}", f"Y == {value}", f"Keys[{value}] == 3", "!Y")
        condition = self._dice.choice((*unlikely, f"X != {value}", f"X > {value}"))
        if self._dice.chance(0.2):
            return f"__builtin_expect(!!({condition}), {self._dice.randrange(2)})"
        return condition

    def _frameless(self) -> list[str]:
        value = self._dice.randrange(8)
        match self._dice.randrange(4):
            case 0:
                return block(f"if (Y == {value})", [f"return {value};"])
            case 1:
                return block(f"if (X == {value})", [f"return {self._call('Y')};"])
            case 2:
                search = block(f"if (Keys[I] == {value})", ["return I;"])
                return block("for (unsigned I = 0; I < Y; ++I)", search)
            case _:
                return block(f"if (X < {value})", [f"Keys[{value}] ^= Y;"])

    def _statements(self, depth: int, count: int = 0) -> list[str]:
        lines = []
        for _ in range(count or self._dice.randint(1, 2)):
            nested = self._dice.chance(_CHANCES_TO_NEST[depth])
            lines += self._compound(depth + 1) if nested else [self._simple()]
        return lines

    def _simple(self) -> str:
        call = self._call(self._dice.choice(("0", "0", "W", "U", "V", "U ^ V")))
        forms = {
            f"{call};": 4,
            f"U += {call};": 2,
            f"V ^= {call};": 1,
            f"D += {call};": 1,
            f"Globals[{self._dice.randrange(8)}] = {call};": 2,
            f"Globals[{self._dice.randrange(8)}]++;": 1,
            f"note({next(self._sites)}, (unsigned)D);": 1,
        }
        return self._dice.weighted(forms)

    def _compound(self, depth: int) -> list[str]:
        body = self._statements(depth)
        forms = {self._if: 6, self._loop: 2, self._switch: 1}
        if not self._is_plain:
            forms |= {self._exit: 3, self._cleanup: 3, self._try: 3, self._memory: 3}
        return self._dice.weighted(forms)(body)

    def _if(self, body: list[str]) -> list[str]:
        lines = block(f"if ({self._condition()})", body)
        if self._dice.chance(0.3):
            lines += block("else", [self._simple()])
        return lines

    def _exit(self, body: list[str]) -> list[str]:
        leave = self._dice.choice((self._return(), "return 0;", "throw Raised();"))
        return block(f"if ({self._condition()})", [*body, leave])

    def _loop(self, body: list[str]) -> list[str]:
        if self._dice.chance(0.3):
            body = body + block(f"if ({self._condition()})", ["break;"])
        return block("for (unsigned I = 0; I <= W % 3; ++I)", body)

    def _switch(self, body: list[str]) -> list[str]:
        arms = block("default:", [*body, "break;"])
        for value in range(self._dice.randint(2, 5)):
            end = ["break;"] if self._dice.chance(0.8) else []
            arms += block(f"case {value}:", [self._simple(), *end])
        return block(f"switch ({self._step('0')})", arms)

    def _cleanup(self, body: list[str]) -> list[str]:
        return block("", [f"Cleanup C{{{next(self._sites)}, U}};", *body])

    def _try(self, body: list[str]) -> list[str]:
        caught = self._dice.choice(("Thrown", "Raised", "..."))
        handler = [self._simple()]
        if self._dice.chance(0.5):
            handler.append(self._dice.choice(("throw;", self._return())))
        return block("try", body) + block(f"catch ({caught})", handler)

    def _memory(self, body: list[str]) -> list[str]:
        size = self._dice.choice(_FRAME_SIZES)
        declaration = self._dice.choice(
            (
                f"char Bytes[{size}];",
                f"char Bytes[{size}];",
                f"alignas(64) char Bytes[{size}];",
                f"char Bytes[{size} + W];",
                f"char *Bytes = (char *)__builtin_alloca({size} + W);",
            )
        )
        use = f"V += Bytes[{size - 1}];"
        return block("", [declaration, f"fill(Bytes, {size});", *body, use])

    def _condition(self) -> str:
        step = self._step("0")
        value = self._dice.randrange(1, 7)
        forms = (f"!{step}", f"{step} & 1", f"{step} > {value}", f"{step} != {value}")
        return self._dice.choice((*forms, "U & 1", f"V == {value}"))

    def _return(self) -> str:
        value = self._dice.choice(("U", "U + V + (unsigned)D", self._call("V")))
        return f"return {value};"

    def _call(self, value: str) -> str:
        """Of the driver, or at times of an earlier function."""
        if self._written and self._dice.chance(0.1):
            return f"f{self._dice.randrange(self._written)}(({value}) % 8, Keys[1])"
        return self._step(value)

    def _step(self, value: str) -> str:
        return f"step({next(self._sites)}, {value})"
