// This return has an operand that the encoder cannot take.
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o %t \
// RUN:   -mllvm -layline-print-sizes 2>&1 | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -O2 -S %s -o %t \
// RUN:   -mllvm -layline-print-sizes 2>&1 | FileCheck %s
// CHECK: layline-sizes: {{[0-9]+ [0-9]+ [0-9]+}} in f

void f(long offset, void *handler, int c) {
  if (c)
    __builtin_eh_return(offset, handler);
}
