// RUN: %clang -O2 --target=x86_64-linux-gnu -S %s -o - | FileCheck %s
// RUN: %clang -Os --target=x86_64-linux-gnu -S %s -o - | not grep movabsq

// CHECK-LABEL: bySeven:
// CHECK: movabsq $2635249153387078803
// CHECK-NEXT: mulq
// CHECK-NOT: shr
// CHECK: ret
unsigned bySeven(unsigned X) { return X / 7; }

// These reciprocals fit in 32 bits.
// CHECK-LABEL: byTen:
// CHECK-NOT: movabsq
unsigned byTen(unsigned X) { return X / 10; }
unsigned halfBySeven(unsigned X) { return X / 2 % 7; }
