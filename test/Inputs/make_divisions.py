"""Prints a C program that divides by constants, and checks each result against
the division by a variable. usage: make_divisions.py 8|64"""

import random
import sys

width = int(sys.argv[1])
numbers = random.Random(1)
if width == 8:
    divisors = dividends = range(256)
else:
    powers = [2**bits + near for bits in (31, 32, 33, 62, 63) for near in (-1, 1)]
    seeded = [numbers.getrandbits(numbers.randint(2, 64)) for _ in range(300)]
    divisors = [3, 6, 7, 10, 14, 641, 1000, 10**9 + 7, 10**18, 8191, 2**30 - 1]
    divisors += [*powers, *seeded[:25]]
    divisors = [each * sign % 2**64 for each in divisors for sign in (1, -1)]
    dividends = [0, 2**32, 2**63, 2**64 - 1, *powers, *seeded]

print(
    f"""#include <stdio.h>
typedef unsigned _BitInt({width}) U;
typedef _BitInt({width}) S;
static const U Dividends[] = {{{", ".join(f"{each}ull" for each in dividends)}}};
static long Checked, Wrong;
static void check(void (*Divide)(U, U *), volatile U D) {{
  for (unsigned I = 0; I < sizeof Dividends / sizeof(U); ++I)
    for (int Near = {"0; Near < 1" if width == 8 else "-1; Near < 3"}; ++Near) {{
      U X = Dividends[I], R[4];
      if ({width} == 64 && Near < 2)
        X = X - X % D + Near;
      Divide(X, R);
      Wrong += R[0] != X / D || R[1] != X % D || R[2] != (U)((S)X / (S)D) ||
               R[3] != (U)((S)X % (S)D);
      ++Checked;
    }}
}}"""
)
divisors = sorted(set(divisors) - {0, 1, 2**width - 1})
for index, divisor in enumerate(divisors):
    print(
        f"""__attribute__((hot)) static void f{index}(U X, U *R) {{
  const U D = {divisor}ull;
  R[0] = X / D, R[1] = X % D, R[2] = (S)X / (S)D, R[3] = (S)X % (S)D;
}}"""
    )
print("int main(void) {")
print("  void (*volatile Check)(void (*)(U, U *), U) = check;")
for index, divisor in enumerate(divisors):
    print(f"  Check(f{index}, {divisor}ull);")
print('  printf("%ld checked, %ld wrong\\n", Checked, Wrong);\n}')
