"""Loops that Layline copies keep their meaning, whichever copy runs.

drivers/loops.h declares the memory. The programs are well defined because their
arithmetic is unsigned, each index is below Room, and T and Extra are used only for an
item that is over 500.
"""

from collections.abc import Iterator, Sequence

from . import differential
from .case import Case
from .differential import Generated, block
from .draws import Dice, Draw
from .settings import Settings

_COUNT = 2000

# Each counts I, which stays below 256.
_COUNTED = (
    "for (int I = 0; I < N; ++I)",
    "for (U64 I = 0; I != (U64)N; ++I)",
    "for (int I = N; I-- > 0;)",
    "for (int I = 0; I <= N; I += 3)",
    "for (int I = 0; I < N && In[I] % 97; ++I)",
)
_BY_FIELD = (
    "for (int I = 0; I < S->Count; ++I)",
    "for (U32 I = 0; I < S->Count; I += 2)",
    # Only a store to the field may end this one in time.
    "for (int I = 0; I != S->Count && I < Longest; I += 2)",
)
_INDICES = (
    "I",
    "I",
    "3 * I + 1",
    "300 - I",
    "S->Used++",
    "S->Next++",
    "X & S->Mask",
    "X % 64",
    "At++",
    "I + S->Lift",
)
_VALUES = ("X", "X + S->Lift", "S->Lift", "X > S->Bound", "S->Total")
_UPDATES = (
    "++Hits;",
    "Sum += X;",
    "Sum = Sum * 31 + I;",
    "Mean += X;",
    "Own ^= X;",
    "++T->Hits;",
    "T->Sum += Extra[I];",
    "T->Sum -= X;",
    "T->Bits |= X;",
    "T->Bits ^= Own;",
    "T->Last = I;",
    "Own += T->Hits++;",
)


def cases(settings: Settings) -> Iterator[Case]:
    return differential.cases(settings, _COUNT, generate, {"layline": settings.layline})


def generate(draw: Draw) -> Generated:
    dice = draw.dice()
    writers = (_fields, _guarded, _records, _machine)
    start = "U32 Own = 0, At = 0;"
    functions = [[start, *write(dice), "return Own;"] for write in writers]
    return Generated("loops", dice.choice(("c", "c++")), functions)


def _loop(head: str, body: Sequence[str]) -> list[str]:
    return block(head, ["U32 X = In[I];", *body])


def _store(dice: Dice) -> str:
    operator = dice.choice(("=", "=", "+="))
    return f"S->Out[{dice.choice(_INDICES)}] {operator} {dice.choice(_VALUES)};"


def _fields(dice: Dice) -> list[str]:
    body = [_store(dice) for _ in range(dice.randint(1, 2))]
    body += dice.sample(("S->Total += X;", "S->Bound ^= X;"), dice.randint(0, 1))
    dice.shuffle(body)
    guards = ("", "", "if (X & 4) ", "if (X > S->Bound) ")
    body = [dice.choice(guards) + statement for statement in body]
    return _loop(dice.choice(_COUNTED + _BY_FIELD), body)


def _guarded(dice: Dice) -> list[str]:
    guards = ("X > 500", "X > 990", "X == 777", "X > 500 && Extra[I] & 1")
    body = dice.sample(("Own += X;", "++Hits;"), dice.randint(0, 1))
    for _ in range(dice.choice((1, 1, 2))):
        updates = dice.sample(_UPDATES, dice.randint(1, 2))
        body += block(f"if ({dice.choice(guards)})", updates)
    if dice.chance(0.2):
        body += block("else", [dice.choice(_UPDATES[:5])])
    loop = _loop(dice.choice(_COUNTED), body)
    return block("for (int R = 0; R < N % 4; ++R)", loop) if dice.chance(0.2) else loop


def _records(dice: Dice) -> list[str]:
    kind = dice.choice(("U32", "int", "double"))
    relation = dice.choice(("<", "<=", ">", ">="))
    also = dice.choice(("", "", " && X % 3", " && X > 100"))
    updates = ["Best = Item;", dice.choice(("Where = I;", "Where = Best;", "Own = 0;"))]
    dice.shuffle(updates)
    body = [f"{kind} Item = {dice.choice(('X', 'X % 50', 'X ^ 77'))};"]
    body += block(f"if (Item {relation} Best{also})", updates)
    if dice.chance(0.4):
        body += block("else if (Item == Best)", ["++Own;"])
    if dice.chance(0.1):
        body.append(dice.choice(("Own += X;", "if (X == 3) ++Hits;")))
    return [
        f"{kind} Best = {dice.choice((0, 25, 1000))};",
        "U32 Where = 0;",
        *_loop(dice.choice(_COUNTED), body),
        "Own += Where * 1024 + (U32)Best;",
    ]


def _machine(dice: Dice) -> list[str]:
    count = dice.randint(3, 9)
    state = dice.choice(("State", "State", "S->State"))

    def step() -> str:
        first, second, third = (dice.randrange(count + 1) for _ in range(3))
        test = f"X % {dice.randint(2, 5)}"
        return dice.weighted(
            {
                f"{state} = {first};": 3,
                f"if ({test}) {state} = {first};": 4,
                f"{state} = {test} ? {first} : X > 300 ? {second} : {third};": 3,
                f"if ({test}) {{ {state} = {first}; continue; }}": 2,
                f"{state} = X % {count};": 1,
                "if (X == 7) return Own;": 1,
            }
        )

    arms = []
    for number in range(count):
        work = dice.choice((f"Own = Own * 3 + {number};", "++Hits;", _store(dice), ""))
        arms += [f"case {number}: {work} {step()}", "break;" * dice.chance(0.9)]
    arms.append(f"default: {step()}")
    shared = ("", "", "Sum += X;", f"Sum ^= {state};")
    before, after = dice.choice(shared), dice.choice(shared)
    body = [before, *block(f"switch ({state})", arms), after]
    return [
        f"U32 State = {dice.choice(('0', 'S->State'))};",
        *_loop(dice.choice(_COUNTED), body),
        "Own += State;",
    ]
