// Divisions are expanded where they are likely to run.

// RUN: %clang -O2 --target=i686-linux-gnu -c %s -o %t -Rpass=layline \
// RUN:   -Rpass-missed=layline -fno-caret-diagnostics 2> %t.log
// RUN: grep 'a division' %t.log | sort -t: -k2n | FileCheck %s
// RUN: clang -O2 --target=i686-linux-gnu -c %s -o %t.stock
// RUN: llvm-size %t.stock %t \
// RUN:   | awk 'NR == 2 { Stock = $1 } NR == 3 { Ours = $1 } END { exit !(Ours < 1.25 * Stock) }'

typedef unsigned long long Unsigned;
void use(Unsigned), reportError(Unsigned);

// CHECK: :[[@LINE+3]]:{{.*}} left a division to the library: it is rare
void onError(Unsigned X, int Status) {
  if (Status < 0)
    reportError(X / 7);
}

// CHECK-NEXT: :[[@LINE+3]]:{{.*}} turned a division by 11
void inLoop(const Unsigned *X, int N) {
  for (int I = 0; I < N; ++I)
    use(X[I] / 11);
}

// CHECK-NEXT: :[[@LINE+1]]:{{.*}} turned a division by 13
__attribute__((noinline)) Unsigned fromLoop(Unsigned X) { return X / 13; }
void caller(const Unsigned *X, int N) {
  for (int I = 0; I < N; ++I)
    use(fromLoop(X[I]));
}

// CHECK-NEXT: :[[@LINE+1]]:{{.*}} turned a division by 19
__attribute__((hot)) Unsigned saidHot(Unsigned X) { return X / 19; }

// CHECK-DAG: turned a division by 1001
// CHECK-DAG: it is in no loop, and the file has many such
#define ONE(N) Unsigned by##N(Unsigned X) { return X / N; }
#define FIVE(N) ONE(N##1) ONE(N##3) ONE(N##5) ONE(N##7) ONE(N##9)
#define MANY(N) FIVE(N##0) FIVE(N##1) FIVE(N##2) FIVE(N##3) FIVE(N##4)
MANY(10) MANY(11) MANY(12) MANY(13) MANY(14) MANY(15) MANY(16) MANY(17)
