#!/usr/bin/python3
"""Prints a synthetic input that is the same on every run: generate.py KIND SIZE."""

import itertools
import random
import sys
from collections.abc import Callable, Iterator

Lines = Iterator[str]

RANDOM = random.Random(1)
KINDS: dict[str, Callable[[int], Lines]] = {}
WORDS = """the of and a to in is for with on server request value table river winter
market engine letter garden signal number window account station history network
morning problem library picture quickly between measure""".split()

pick = RANDOM.choice
between = RANDOM.randint


def kind(function: Callable[[int], Lines]) -> Callable[[int], Lines]:
    KINDS[function.__name__] = function
    return function


def chance(probability: float) -> bool:
    return RANDOM.random() < probability


def name() -> str:
    return pick(WORDS[10:])


def phrase(most: int = 8) -> str:
    return " ".join(RANDOM.choices(WORDS, k=between(2, most)))


def scalar() -> str:
    """A value that JSON, TOML, YAML and libconfig all write alike."""
    texts = [f'"{phrase()}"', f'"{name()}"', f'"{name()}\\t\\"{name()}\\""']
    numbers = [str(between(-9, 9999)), str(between(0, 99)), f"{RANDOM.random():.4f}"]
    return pick(texts[:2] * 3 + texts[2:] + numbers * 2 + ["true", "false"])


def fields() -> list[str]:
    return RANDOM.sample(WORDS[10:], between(2, 7))


def integers() -> str:
    return str([between(0, 9000) for _ in range(between(1, 6))])


@kind
def json(size: int) -> Lines:
    def value(depth: int) -> str:
        if depth and chance(0.8 if depth < 3 else 1):
            return "null" if chance(0.03) else scalar()
        if depth and chance(0.4):
            return integers()
        indent = "\n" + "  " * (depth + 1)
        members = [f'{indent}"{key}": {value(depth + 1)}' for key in fields()]
        return "{" + ",".join(members) + indent[:-2] + "}"

    yield "[" + ",\n".join(value(0) for _ in range(size)) + "]"


@kind
def toml(size: int) -> Lines:
    for i in range(size):
        yield f"\n# {phrase()}"
        yield "[[job]]" if chance(0.3) else f"[{name()}.part{i}]"
        for key in fields():
            other = [integers(), "2020-05-27T07:32:00Z", f"{{ id = {i}, to = 'a' }}"]
            yield f"{key} = {scalar() if chance(0.8) else pick(other)}"


@kind
def yaml(size: int) -> Lines:
    yield "defaults: &defaults {retries: 3, mode: fast}"
    for i in range(size):
        yield f"{name()}{i}:" + (f"  # {phrase()}" if chance(0.2) else "")
        for key in fields():
            items = "".join(f"\n    - id: {n}\n      to: {name()}" for n in range(3))
            text = f"|\n    {phrase()}\n    {phrase()}"
            other = [integers(), items, text, "*defaults", f"'{phrase()}'"]
            yield f"  {key}: {pick([scalar(), phrase(), pick(other)])}"


@kind
def config(size: int) -> Lines:
    for i in range(size):
        yield f"// {phrase()}\n{name()}{i} : {{"
        for key in fields():
            other = [integers(), f"( {scalar()}, {{ id = 0x{i:x}; }} )"]
            yield f"  {key} = {scalar() if chance(0.8) else pick(other)};"
        yield "};"


@kind
def markdown(size: int) -> Lines:
    def line() -> str:
        marks = ["*%s*", "**%s**", "`%s`", "[%s](page.html)", '"%s"', "%s &", "%s."]
        return f"{phrase()} {pick(marks) % phrase(3)} {phrase()}"

    for _ in range(size):
        yield "#" * between(1, 3) + f" {phrase()}\n"
        for _ in range(between(2, 6)):
            prefix = pick(["", "", "", "", "* ", "1. ", "> ", "    "])
            yield from (prefix + line() for _ in range(between(1, 5)))
            yield ""
        if chance(0.2):
            yield "name | value\n--- | ---:"
            yield from (f"{name()} | {n}" for n in range(4))
            yield ""


def path() -> str:
    parts = [pick([name()] * 8 + ["..", "a%20b"]) for _ in range(between(1, 4))]
    query = f"?{name()}={between(1, 999)}&q={name()}" if chance(0.4) else ""
    return "/" + "/".join(parts) + pick(["", ".html", ".png"]) + query


@kind
def urls(size: int) -> Lines:
    for _ in range(size):
        host = pick([f"{name()}.example"] * 8 + ["192.0.2.7:8080", "[2001:db8::1]"])
        start = pick([f"https://{host}"] * 3 + [f"ftp://guest@{host}", ".."])
        yield start + path() + (f"#{name()}" if chance(0.1) else "")


@kind
def http(size: int) -> Lines:
    for _ in range(size):
        method = pick(["GET"] * 6 + ["POST", "POST", "PUT", "HEAD", "DELETE"])
        head = [f"{method} {path()} HTTP/1.1", f"Host: {name()}.example"]
        head += ["Accept: text/html, */*;q=0.8", "Connection: keep-alive"]
        head += [f"X-{key.title()}: {phrase()}" for key in fields()]
        body = phrase(40) if method[0] == "P" else ""
        if body and chance(0.3):
            head.append("Transfer-Encoding: chunked")
            body = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n"
        elif body:
            head.append(f"Content-Length: {len(body)}")
        yield "\r\n".join([*head, "", body]) + "\r"


@kind
def formulas(size: int) -> Lines:
    def term(depth: int) -> str:
        if depth == 0 or chance(0.2):
            return pick(["x", "y", "x", "_pi", str(between(1, 9)), "0.25"])
        forms = ["{}+{}", "{} - {}", "{}*{}", "({})/({})", "({})^2", "sin({})"]
        forms += ["max({}, {})", "sqrt(abs({}))", "({} < {} ? x : y)"]
        return pick(forms).format(term(depth - 1), term(depth - 1))

    return (term(4) for _ in range(size))


@kind
def cnf(size: int) -> Lines:
    """Colouring a random graph with four colours, near the hardest density."""
    clauses = [[4 * v + c for c in range(1, 5)] for v in range(size)]
    for _ in range(int(size * 4.4)):
        a, b = RANDOM.sample(range(size), 2)
        clauses += [[-4 * a - c, -4 * b - c] for c in range(1, 5)]
    yield f"p cnf {4 * size} {len(clauses)}"
    yield from (" ".join(map(str, [*clause, 0])) for clause in clauses)


@kind
def qbf(size: int) -> Lines:
    blocks = [range(1 + size * i, 1 + size * (i + 1)) for i in range(3)]
    yield f"p cnf {3 * size} {size * 14}"
    for quantifier, block in zip("eae", blocks):
        yield " ".join(map(str, [quantifier, *block, 0]))
    for _ in range(size * 14):
        chosen = [v for b, n in zip(blocks, (1, 1, 3)) for v in RANDOM.sample(b, n)]
        yield " ".join(str(pick([v, -v])) for v in chosen) + " 0"


@kind
def smt(size: int) -> Lines:
    """A path condition over 16-bit words and a memory, as a model checker asks."""
    terms = ["a", "b", "c", "d"]
    yield "(set-logic QF_ABV)"
    yield from (f"(declare-fun {v} () (_ BitVec 16))" for v in terms)
    yield "(declare-fun m () (Array (_ BitVec 16) (_ BitVec 16)))"
    forms = [f"(bv{op} {{0}} {{1}})" for op in "add sub xor and or add mul".split()]
    forms += ["(ite (bvult {0} {1}) {0} (bvnot {1}))", "(bvadd {0} #x0031)"]
    forms += ["(select (store m {0} a) {1})", "(bvlshr {0} #x0003)"]
    for i in range(size):
        yield f"(declare-fun t{i} () (_ BitVec 16))"
        yield f"(assert (= t{i} {pick(forms).format(*RANDOM.sample(terms, 2))}))"
        if i % 8 == 7:
            yield f"(assert (distinct t{i} {pick(terms)}))"
        terms.append(f"t{i}")
    yield "(check-sat)\n(exit)"


@kind
def lp(size: int) -> Lines:
    """Production planning, with a few integer quantities."""

    def total(columns: list[int]) -> str:
        return " + ".join(f"{between(1, 20)} x{i}" for i in columns)

    yield f"max: {total(list(range(size)))};"
    for row in range(size * 2 // 3):
        limit = f"<= {between(200, 900)}" if chance(0.85) else f">= {between(5, 40)}"
        yield f"r{row}: {total(RANDOM.sample(range(size), between(3, 9)))} {limit};"
    yield from (f"x{i} <= {between(10, 60)};" for i in range(size))
    yield "int " + ", ".join(f"x{i}" for i in range(0, size, 8)) + ";"


@kind
def graph(size: int) -> Lines:
    pairs = itertools.combinations(range(1, size + 1), 2)
    edges = [f"e {a} {b}" for a, b in pairs if chance(0.5)]
    yield f"p edge {size} {len(edges)}"
    yield from (f"n {v} {between(1, 20)}" for v in range(1, size + 1))
    yield from edges


@kind
def points(size: int) -> Lines:
    for _ in range(size):
        yield " ".join(f"{RANDOM.random():.6f}" for _ in range(3))


def family(size: int, gaps: bool) -> Lines:
    """Proteins that descend from one ancestor."""
    acids = "AAACDDEEFGGHIIKKLLLMNPQRRSSTTVVWY"
    members = [RANDOM.choices(acids, k=160)]
    while len(members) < size:
        child = [pick(acids) if chance(0.12) else a for a in pick(members)]
        start = between(0, 150)
        child[start : start + 3] = "---"
        members.append(child)
    for i, member in enumerate(members):
        yield f">protein{i}\n" + "".join(a for a in member if gaps or a != "-")


@kind
def proteins(size: int) -> Lines:
    return family(size, gaps=False)


@kind
def alignment(size: int) -> Lines:
    return family(size, gaps=True)


@kind
def reads(size: int) -> Lines:
    for i in range(size):
        bases = RANDOM.choices("ACGTN", [30, 20, 20, 30, 0.3], k=between(70, 120))
        quality = [chr(73 - between(0, 3 + n // 3)) for n in range(len(bases))]
        yield f"@read{i} lane=1\n{''.join(bases)}\n+\n{''.join(quality)}"


@kind
def mos6502(size: int) -> Lines:
    yield "* = $1000\npointer = $fb\nscreen = $0400"
    for i in range(size):
        yield f"; {phrase()}\npart{i} ldx #{between(1, 40)}\nloop{i}"
        for _ in range(between(3, 12)):
            places = [f"screen+{between(0, 24)}*40,x", "(pointer),y", "pointer+1"]
            values = [f"#${between(0, 255):02x}", f"#<part{i}", "#%1010", *places]
            load = f"{pick(['lda', 'lda', 'adc', 'and', 'ora', 'cmp'])} {pick(values)}"
            other = pick(["iny", "clc", "pha", f"jsr part{between(0, size - 1)}"])
            yield "  " + pick([load, load, f"sta {pick(places)}", other])
        yield f"  dex\n  bne loop{i} ; {phrase()}\n  rts"
        yield f'  .byte {between(0, 255)}, "a", >screen\n  .word part{i}, $ffd2'


@kind
def z80(size: int) -> Lines:
    yield "screen: equ 0x4000\n  org 0x100"
    for i in range(size):
        yield f"; {phrase()}\npart{i}: ld b,{between(1, 40)}\nloop{i}:"
        for _ in range(between(3, 12)):
            source = pick([*"acdehl", "(hl)", "(ix+4)", str(between(0, 255))])
            forms = [f"{op}{source}" for op in ("ld a,", "ld c,", "add a,", "cp ")]
            forms += [f"ld hl,screen+{between(0, 23)}*32", "inc hl", "push de"]
            forms += [f"call part{between(0, size - 1)}", f"jp nz,part{i}", "bit 3,a"]
            yield "  " + pick(forms)
        yield f'  djnz loop{i}\n  ret\n  defb "{name()}", 0\n  defw part{i}'


@kind
def inform(size: int) -> Lines:
    yield "Attribute lit; Attribute seen; Property weight 1; Global score;"
    yield "Array log --> 64; Class Room with describe 0, has lit;"
    for i in range(size):
        yield f"""! {phrase()}
Room room{i} "{phrase(3)}"
  with name '{name()}' '{name()}', weight {between(1, 50)},
    describe [; if (self hasnt seen) print "{phrase(30)}.^"; give self seen; ];
Object -> thing{i} "{name()}" with name '{name()}';
[ Visit{i} n x;
  objectloop (x in room{i}) if (x.weight > n && x has lit) move x to room0;
  for (x = 0 : x < {between(2, 60)} : x++) log-->x = (log-->x + n * 3) % 100;
  switch (n) {{
    1, 2: "{phrase(12)}.";
    3 to 9: score = score + Visit{between(0, size - 1)}(n - 1);
    default: print (name) thing{i}, " {phrase()} ", n, "^";
  }}
  while (n > 0 || parent(thing{i}) == nothing) n--;
  return room{i}.describe();
];"""
    yield "[ Main; Visit0(5); ];"


@kind
def makefile(size: int) -> Lines:
    yield "CC = cc\nFLAGS = ${DEFINES:S/^/-D/}\nDEFINES += FAST SMALL\nall: program"
    yield ".SUFFIXES: .c .o\n.c.o:\n\t${CC} ${FLAGS} -c ${.IMPSRC} -o ${.TARGET}"
    for i in range(size):
        yield f"# {phrase()}\nSOURCES{i} = " + " ".join(f"{f}{i}.c" for f in fields())
        yield f".if defined(DEFINES) && !empty(SOURCES{i}:M*er*)\nLIBS += {i}.a\n.endif"
        yield f".for file in ${{SOURCES{i}}}\n${{file}}:\n\tgenerate ${{.TARGET:R}}"
        yield f".endfor\n{i}.a: ${{SOURCES{i}:.c=.o}}\n\tar rc $@ ${{.ALLSRC:O:u}}"
    yield "program: ${LIBS}\n\t${CC} -o $@ ${.ALLSRC:T}"


if __name__ == "__main__":
    print(*KINDS[sys.argv[1]](int(sys.argv[2])), sep="\n")
