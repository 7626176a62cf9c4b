"""Prints a seeded C++ program of loops over globals, with rare calls that read
them, change them, throw and longjmp. It prints a hash of all that they saw."""

import random
import sys

numbers = random.Random(int(sys.argv[1]))
FUNCTIONS = 60


def variable():
    return numbers.choice(["A", "B", "C", "S.X", "S.Y"])


def statement(depth):
    item = f"Table[(I{depth} * {numbers.randrange(1, 9)} + Seed) % 256]"
    rarely = f"if (__builtin_expect({item} == {numbers.randrange(256)}, 0))"
    often = f"if ({item} > {numbers.randrange(128)})"
    caught = f"try {{ leave(); }} catch (int) {{ {variable()} += 3; }}"
    return numbers.choice(
        [f"{often} {variable()} += {item} ^ {variable()};"] * 6
        + [f"{often} {variable()} = {item};", f"{variable()} ^= {item};"] * 2
        + [f"{rarely} {call}" for call in ("look();", "change();", "leave();")]
        + [f"{rarely} {jump}" for jump in ("break;", "return;", "goto End;", caught)]
        + [loop(depth + 1) if depth < 2 else ";"] * 3
    )


def loop(depth):
    body = " ".join(statement(depth) for _ in range(numbers.randint(1, 4)))
    return f"for (unsigned I{depth} = 0; I{depth} < 40; ++I{depth}) {{ {body} }}"


print(
    """#include <setjmp.h>
#include <stdio.h>
#define OPAQUE __attribute__((weak))
unsigned A, B, C, Hash;
struct { unsigned short X; unsigned long long Y; } S;
unsigned Table[256];
jmp_buf Out;
bool Throws;
OPAQUE void look() { Hash = (Hash * 33 ^ A) + B * 3 + C * 5 + S.X * 7 + S.Y * 9; }
OPAQUE void change() { look(); A += 1; C ^= B; S.X += 2; S.Y -= A; }
OPAQUE void leave() { change(); if (Throws) throw 1; longjmp(Out, 1); }"""
)
for index in range(FUNCTIONS):
    loops = loop(0) + loop(0)
    if index % 2:
        loops = f"try {{ {loops} }} catch (int) {{ look(); }}"
    print(f"OPAQUE void f{index}(unsigned Seed) {{ {loops} End:; }}")
print(
    f"""void (*const All[])(unsigned) = {{
  {", ".join(f"f{index}" for index in range(FUNCTIONS))}}};
OPAQUE void run(void (*F)(unsigned), unsigned Seed) {{
  if (!setjmp(Out))
    try {{ F(Seed); }} catch (int) {{}}
  look();
}}
int main() {{
  for (unsigned I = 0; I < 256; ++I) Table[I] = I * 167 % 256;
  for (unsigned Seed = 0; Seed < 24; ++Seed)
    for (auto F : All) {{ Throws = Seed % 2; run(F, Seed * 11); }}
  printf("hash %u\\n", Hash);
}}"""
)
