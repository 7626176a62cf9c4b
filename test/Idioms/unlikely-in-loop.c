// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|resync}}
// CHECK: consume
// CHECK-NOT: {{jmp|resync}}
// CHECK: ret
// CHECK: resync

/* GOOD LAYOUT: the hinted-rare block is outside the loop: resync comes after the first ret,
   and a normal iteration takes one branch. */
extern int fetch_word(void);
extern void resync(int), consume(int);
int subject(int n) {
  int sum = 0;
  do {
    int w = fetch_word();
    if (__builtin_expect(w == 0x7e, 0)) resync(w); else consume(w);
    sum += w;
  } while (--n);
  return sum;
}
