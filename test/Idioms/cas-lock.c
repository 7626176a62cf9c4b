// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|wait_for_lock}}
// CHECK: critical_work
// CHECK-NOT: {{jmp|wake_waiter}}
// CHECK: ret
// CHECK-DAG: wait_for_lock
// CHECK-DAG: wake_waiter

/* GOOD LAYOUT: an uncontended lock (compare-and-swap succeeds, nobody waiting at unlock) takes
   no branch; wait_for_lock and wake_waiter come after the first ret. */
extern void wait_for_lock(int *), wake_waiter(int *), critical_work(void);
int subject(int *lock) {
  int seen = 0;
  if (!__atomic_compare_exchange_n(lock, &seen, 1, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
    wait_for_lock(lock);
  critical_work();
  if (__atomic_exchange_n(lock, 0, __ATOMIC_RELEASE) > 1) wake_waiter(lock);
  return 1;
}
