// DEFINE: %{build} = -O2 -S %s -o -
// DEFINE: %{none} = not grep -E '__u?(div|mod)di3'
// RUN: %clang %{build} --target=i686-linux-gnu | %{none}
// RUN: %clang %{build} --target=sparc-linux-gnu | %{none}
// RUN: %clang %{build} --target=i686-linux-gnu -Rpass=layline 2>&1 > /dev/null \
// RUN:   | FileCheck %s --implicit-check-not='turned a'

// RUN: %clang %{build} --target=i686-linux-gnu -Os | grep __udivdi3
// RUN: %clang %{build} --target=i686-linux-gnu -mllvm -layline-divide=false \
// RUN:   | grep __udivdi3
// RUN: clang %{build} --target=i686-linux-gnu -emit-llvm | %llc | %{none}

// A 64-bit processor has a wide product, or divides with one instruction.
// DEFINE: %{untouched} = -Rpass=layline 2>&1 | not grep 'turned a'
// RUN: %clang %{build} --target=x86_64-linux-gnu %{untouched}
// RUN: %clang %{build} --target=sparc64-linux-gnu %{untouched}

typedef unsigned long long Unsigned;

// CHECK: turned a division by 7 into multiplications
Unsigned bySeven(Unsigned X) { return X / 7; }
// CHECK: turned a division by -10 into multiplications
long long byMinusTen(long long X) { return X / -10; }
// CHECK: turned a division by 1000000007 into multiplications
Unsigned modulo(Unsigned X) { return X % 1000000007; }

// LLVM has its own ways for these.
Unsigned byTen(Unsigned X) { return X / 10; }
long long byEight(long long X) { return X / 8; }
int isMultiple(long long X) { return X % 7 == 0; }
