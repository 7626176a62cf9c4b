// The dispatch of a switch in a loop is copied into its cases.
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - \
// RUN:   -mllvm -layline-duplicate=false | FileCheck %s --check-prefix=OFF
// CHECK-COUNT-3: jmpq *
// OFF: jmpq *
// OFF-NOT: jmpq *

int run(const unsigned char *Code, int *Top) {
  for (;;) {
    switch (*Code++) {
    case 0:
      *++Top = *Code++;
      break;
    case 1:
      Top[-1] += *Top;
      --Top;
      break;
    case 2:
      *Top = -*Top;
      break;
    case 3:
      *Top *= 3;
      break;
    case 4:
      Code -= *Top & 7;
      break;
    default:
      return *Top;
    }
  }
}
