// Each rare call has to come after its function's first return.
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o %t.s \
// RUN:   -Rpass-analysis=layline -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WHY
// RUN: FileCheck %s --input-file=%t.s
// RUN: %clang --target=sparc64-linux-gnu -O2 -S %s -o - | FileCheck %s

extern "C" {
void aside(), work(), use(char *);
int next(), close(int);
int *makeTable();

// WHY: : overflow
// CHECK-LABEL: {{^}}sum:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int sum(int A, int B) {
  if (__builtin_add_overflow(A, B, &A))
    aside();
  work();
  return A;
}

// WHY: : library-call-fails
// CHECK-LABEL: {{^}}finish:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int finish(int File) {
  if (close(File) == -1)
    aside();
  work();
  return 1;
}

// WHY: : one-time-init
// CHECK-LABEL: {{^}}flagged:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int flagged() {
  static bool Ready;
  if (!Ready) {
    aside();
    Ready = true;
  }
  work();
  return 1;
}

// WHY: : one-time-init
// CHECK-LABEL: {{^}}lazy:
// CHECK-NOT: makeTable
// CHECK: {{^.ret}}
// CHECK: makeTable
int lazy(int I) {
  static int *Table;
  if (!Table)
    Table = makeTable();
  return Table[I];
}

// WHY: : contention
// CHECK-LABEL: {{^}}retry:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int retry(int *Lock) {
  while (__atomic_exchange_n(Lock, 1, __ATOMIC_ACQUIRE))
    aside();
  work();
  return 1;
}

// WHY: : non-ascii
// CHECK-LABEL: {{^}}decode:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int decode(const signed char *Text) {
  if (*Text < 0)
    aside();
  work();
  return 1;
}

// WHY: : cold-call
// CHECK-LABEL: {{^}}throwing:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int throwing(int *Item) {
  if (Item) {
    aside();
    throw 1;
  }
  work();
  return 1;
}

// The cleanup of Buffer makes the front end branch a second time.
// CHECK-LABEL: {{^}}gotoOutOfScope:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int gotoOutOfScope() {
  {
    char Buffer[32];
    use(Buffer);
    if (__builtin_expect(next() != 3, 0))
      goto Out;
  }
  work();
  return 1;
Out:
  aside();
  return 2;
}

// CHECK-LABEL: {{^}}hintInVariable:
// CHECK-NOT: aside
// CHECK: {{^.ret}}
// CHECK: aside
int hintInVariable(int X) {
  bool Odd = __builtin_expect(!!(X != 3), 0);
  work();
  if (Odd)
    aside();
  work();
  return 1;
}
}
