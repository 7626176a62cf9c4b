"""Loops that store through aliasing pointers of changing types keep their meaning.

drivers/aliasing.h declares the memory. The programs are well defined because memory
is read as a type only where it is known to have it: it never has another, its tag
says so, or the loop has just stored one and stores no other. Values are small, so
that floating point is exact.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import differential
from .case import Case
from .differential import Generated, block
from .draws import Dice, Draw
from .settings import Settings

_COUNT = 5000
_FUNCTIONS = 4
_MAX_DEPTH = 2

# In the order of their tags.
_SIZES = {"U16": 2, "U32": 4, "U64": 8, "F32": 4, "F64": 8}
_CELL_SIZE = 8


@dataclass(frozen=True)
class _Typed:
    """An object whose type does not change."""

    lvalue: str


@dataclass(frozen=True)
class _Raw:
    """Storage, and the type that one part of a loop gives it."""

    address: str
    type: str


@dataclass(frozen=True)
class _Tagged:
    """A variant, and the member that one part of a loop uses."""

    variant: str
    type: str

    @property
    def member(self) -> str:
        return f"{self.variant}.Value.As{self.type}"

    @property
    def tag(self) -> int:
        return list(_SIZES).index(self.type)

    def if_live(self, statement: str) -> list[str]:
        return block(f"if ({self.variant}.Tag == {self.tag})", [statement])


_Place = _Typed | _Raw | _Tagged

# Within each group, nothing overlaps whatever the types.
_APART = (
    ("Narrow", "Count", "Wide", "Real", "Shared.Count", "Shared.Real", "Own[0]"),
    ("R->Wide", "R->Real", "R->Count", "R->Other", "R->Single", "R->Narrow", "Own[1]"),
)
_TYPED = (*_APART[0], *_APART[1], "*P", "R->Row[X % 4]", "Shared.Wide", "Own[X % 2]")
_CELLS = ("A", "B", "A + 8", "B + X % 2 * 8")
_GLOBAL_CELLS = ("Pool", "Pool + 8")
_VARIANTS = ("(*S)", "(*T)", "Variants[0]", "Variants[X % 2]")


def cases(settings: Settings) -> Iterator[Case]:
    return differential.cases(settings, _COUNT, generate, {"layline": settings.layline})


def generate(draw: Draw) -> Generated:
    dice = draw.dice()
    language = dice.choice(("c", "c++"))
    writer = _Writer(dice, language == "c++")
    functions = [writer.function() for _ in range(_FUNCTIONS)]
    return Generated("aliasing", language, functions)


class _Writer:
    """In what it writes, X is the iteration's input and Sum takes what is read."""

    def __init__(self, dice: Dice, is_cxx: bool) -> None:
        self._dice = dice
        self._is_cxx = is_cxx

    def function(self) -> list[str]:
        lines = ["U32 Sum = 0, X = N;"]
        for _ in range(self._dice.choice((1, 1, 1, 2))):
            lines += self._loop(self._places(), 0)
        return [*lines, "return Sum;"]

    def _places(self) -> list[_Place]:
        """What a loop stores to. With many places, or of mixed kinds, nothing could
        be promoted to a register, so there are few and mostly of one kind."""
        count = self._dice.randint(2, 3)
        if self._dice.chance(0.35):
            group = self._dice.choice(_APART)
            return [_Typed(lvalue) for lvalue in self._dice.sample(group, count)]
        kinds = self._dice.choice(
            (
                [self._raw],
                [self._raw],
                [self._tagged],
                [self._typed],
                [self._raw, self._tagged, self._typed],
            )
        )
        return [self._dice.choice(kinds)() for _ in range(count)]

    def _typed(self) -> _Place:
        return _Typed(self._dice.choice(_TYPED))

    def _raw(self) -> _Place:
        if self._is_cxx:
            # A narrower object would leave the rest of its cell without a value.
            cell = self._dice.choice(_CELLS + _GLOBAL_CELLS)
            return _Raw(cell, self._dice.choice(("U64", "F64")))
        name, size = self._dice.choice(list(_SIZES.items()))
        offset = self._dice.randrange(0, _CELL_SIZE, size)
        return _Raw(f"{self._dice.choice(_CELLS)} + {offset}", name)

    def _tagged(self) -> _Place:
        return _Tagged(self._dice.choice(_VARIANTS), self._dice.choice([*_SIZES]))

    def _loop(self, places: Sequence[_Place], depth: int) -> list[str]:
        index = f"I{depth}"
        bound = self._dice.choice(("N", "N / 4", "3")) if depth else "N"
        step = f"X = Code[{index}];" if bound != "3" else "X = (X * 5 + 1) % 1024;"
        head = f"for (int {index} = 0; {index} < {bound}; ++{index})"

        body = self._accesses(places)
        for chance, statement in (
            (0.15, "break;"),
            (0.1, "return Sum;"),
            (0.1, "continue;"),
            (0.25, "observe();"),
        ):
            if self._dice.chance(chance):
                body.append(block(f"if ({self._rare_condition()})", [statement]))
        if depth + 1 < _MAX_DEPTH and self._dice.chance(0.25):
            body.append(self._nest(places, depth + 1))
        self._dice.shuffle(body)
        return block(head, [step, *(line for lines in body for line in lines)])

    def _nest(self, places: Sequence[_Place], depth: int) -> list[str]:
        """An inner loop, which may keep raw storage at one type while it runs."""
        place = self._dice.choice(places)
        if not isinstance(place, _Raw) or "X" in place.address:
            return self._loop(places, depth)
        held = _Typed(f"OBJECT({place.type}, {place.address})")
        others = [each for each in places if not isinstance(each, _Raw)]
        create = f"CREATE({place.type}, {place.address}, X);"
        return [create, *self._loop([held, *others], depth)]

    def _accesses(self, places: Sequence[_Place]) -> list[list[str]]:
        """Statements that store to each of `places`, and may read some."""
        stores = [self._store(place) for place in places]
        if self._dice.chance(0.2):
            arms = [
                line
                for number, store in enumerate(stores)
                for line in block(f"case {number}:", [*store, "break;"])
            ]
            statements = [block(f"switch (X % {len(stores) + 1})", arms)]
        elif len(stores) > 1 and self._dice.chance(0.4):
            first, second, *rest = stores
            either = block(f"if ({self._condition()})", first) + block("else", second)
            statements = [either, *map(self._guard, rest)]
        else:
            statements = [self._guard(store) for store in stores]
        reads = [place for place in places if self._dice.chance(0.15)]
        return statements + [self._guard(self._load(place)) for place in reads]

    def _guard(self, lines: list[str]) -> list[str]:
        if self._dice.chance(0.15):
            return lines
        return block(f"if ({self._condition()})", lines)

    def _condition(self) -> str:
        bit = 1 << self._dice.randrange(10)
        bound = self._dice.randrange(100, 900)
        return self._dice.choice((f"X & {bit}", f"X > {bound}", f"X % 3 != {bit % 3}"))

    def _rare_condition(self) -> str:
        condition = f"X % 16 == {self._dice.randrange(16)}"
        return self._dice.choice((condition, f"__builtin_expect({condition}, 0)"))

    def _store(self, place: _Place) -> list[str]:
        value = self._dice.choice(("X", "X / 2 + 1", "Sum % 256", "7"))
        if isinstance(place, _Typed):
            operator = self._dice.choice(("=", "+=", "+="))
            return [f"{place.lvalue} {operator} {value};"]
        if isinstance(place, _Raw):
            return self._store_raw(place, value)
        if self._dice.chance(0.25):
            return place.if_live(f"{self._object(place)} += {value};")
        create = f"CREATE({place.type}, &{place.member}, {value});"
        store = create if self._is_cxx else f"{place.member} = {value};"
        return [store, f"{place.variant}.Tag = {place.tag};"]

    def _store_raw(self, place: _Raw, value: str) -> list[str]:
        if self._dice.chance(0.85):
            return [f"CREATE({place.type}, {place.address}, {value});"]
        fitting = [name for name in _SIZES if _SIZES[name] <= _SIZES[place.type]]
        copy = f"__builtin_memcpy({place.address}, &Bytes, sizeof Bytes);"
        return block("", [f"{self._dice.choice(fitting)} Bytes = {value};", copy])

    def _load(self, place: _Place) -> list[str]:
        if isinstance(place, _Typed):
            return [f"Sum += (U64){place.lvalue};"]
        if isinstance(place, _Raw):
            return [f"Sum += ({place.address})[{self._dice.randrange(2)}];"]
        return place.if_live(f"Sum += (U64){self._object(place)};")

    def _object(self, place: _Tagged) -> str:
        """C allows a union's member to be used only by way of the union."""
        if self._is_cxx:
            return f"OBJECT({place.type}, &{place.member})"
        return place.member
