// DEFINE: %{compile} = %clang -c %s -o %t -Rpass=layline -Rpass-missed=layline
// RUN: %{compile} -O2 2>&1 | FileCheck %s --check-prefixes=CHECK,SPEED
// RUN: %{compile} -Os 2>&1 | FileCheck %s --check-prefixes=CHECK,SIZE

// An annotation outranks the list.
// RUN: printf 'fun:off=force\nfun:forced=off\n' > %t.list
// RUN: %{compile} -Os -mllvm -layline-list=%t.list 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SIZE

// RUN: not %{compile} -O2 -DSLIP 2>&1 | FileCheck %s --check-prefix=SLIP

void first(void), second(void), last(void);

#define BODY                                                                   \
  {                                                                            \
    if (A > 3)                                                                 \
      first();                                                                 \
    if (B > 3)                                                                 \
      second();                                                                \
    last();                                                                    \
  }

// CHECK: off: Layline is turned off for it
__attribute__((annotate("layline-off"))) void off(int A, int B) BODY

// CHECK: forced: {{.*}}score
__attribute__((annotate("layline-force"))) void forced(int A, int B) BODY

// SPEED: other: {{.*}}score
// SIZE: other: it is optimised for size
__attribute__((annotate("another tool's"))) void other(int A, int B) BODY

#ifdef SLIP
// SLIP: unknown annotation 'layline_off' on slip; valid ones are: layline-off,
// SLIP: 1 error generated
__attribute__((annotate("layline_off"))) void slip(void) {}
#endif
