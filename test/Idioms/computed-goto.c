// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-COUNT-4: {{jmp[lq]?}} *

/* GOOD LAYOUT (guard): every handler keeps its own indirect jump (at least 4 "jmp *"),
   so one bytecode costs one taken branch. */
extern void do_load(void), do_store(void), do_add(void), do_swap(void);
int subject(const unsigned char *pc) {
  static void *const go[] = {&&stop, &&load, &&store, &&add, &&swap};
  goto *go[*pc++];
load:  do_load();  goto *go[*pc++];
store: do_store(); goto *go[*pc++];
add:   do_add();   goto *go[*pc++];
swap:  do_swap();  goto *go[*pc++];
stop:  return 0;
}
