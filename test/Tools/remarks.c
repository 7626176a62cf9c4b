// RUN: %clang -O2 -S %s -o %t.s -fno-caret-diagnostics -Rpass=layline \
// RUN:   -Rpass-missed=layline -Rpass-analysis=layline 2>&1 | FileCheck %s
// RUN: %clang -O2 -S %s -o %t.s -foptimization-record-file=%t.yaml
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

// Remarks change no code.
// RUN: %clang -O2 -gline-tables-only -c %source-dir/utils/demo.c -o %t.plain.o
// RUN: %clang -O2 -gline-tables-only -c %source-dir/utils/demo.c -o %t.o \
// RUN:   -foptimization-record-file=%t.yaml
// RUN: cmp %t.plain.o %t.o

// RUN: %clang -O2 -S %source-dir/utils/demo.c -o %t.s -Rpass=layline 2>&1 \
// RUN:   | FileCheck %s --check-prefix=GAIN
// GAIN: reordered {{.*}}: score per call {{[0-9.]+}} -> {{[0-9.]+}}, within
// GAIN-SAME: % of the best possible; jumps per call {{[0-9.]+}} -> {{[0-9.]+}}

__attribute__((cold)) void complain(void);
void work(void), finish(void);

// CHECK: remarks.c:[[#@LINE+7]]:{{.*}} goes to line [[#@LINE+10]] with probability {{99.9|100.0}}%: cold-call
// YAML: Name: Prediction
// YAML: - To: line [[#@LINE+8]]
// YAML-NEXT: DebugLoc:
// YAML: - Percent:
// YAML: - Reason: cold-call
int checked(int Bad) {
  if (Bad)
    complain();
  else
    work();
  finish();
  return 1;
}

// CHECK-DAG: kept LLVM's layout of checked: no better order was found; score per call
// CHECK-DAG: kept LLVM's layout of small: it is optimised for size
__attribute__((minsize)) int small(int A) {
  if (A)
    work();
  finish();
  return 1;
}
