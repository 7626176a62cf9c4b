// DEFINE: %{ir} = %clang -O2 -S -emit-llvm %s -o - -mllvm -layline-list
// RUN: %{ir}=%S/Inputs/functions.list > %t.ll && FileCheck %s < %t.ll

// A byte-order mark and CRLF change nothing.
// RUN: printf '\357\273\277' > %t.list
// RUN: sed 's/$/\r/' %S/Inputs/functions.list >> %t.list
// RUN: %{ir}=%t.list | cmp - %t.ll

// RUN: echo 'src:*/list.cpp=off' > %t.list
// RUN: %clang -O2 -c %s -o %t.ours -mllvm -layline-list=%t.list
// RUN: clang -O2 -c %s -o %t.stock && cmp %t.stock %t.ours

void logFormat(), work();

// CHECK: define {{.*}}parseSlow{{.*}} [[OFF:#[0-9]+]]
void parseSlow() { work(); }
// CHECK: define {{.*}}parseFast{{.*}} [[FORCE:#[0-9]+]]
void parseFast() { work(); }

namespace ns {
struct Table {
  static void grow(int);
};
// CHECK: define {{.*}}grow{{.*}} [[OFF]]
void Table::grow(int) { work(); }
} // namespace ns

// CHECK: declare {{.*}}logFormat{{.*}} [[COLD:#[0-9]+]]
void unlisted(int A) {
  if (A > 3)
    logFormat();
  work();
}

// CHECK-DAG: attributes [[OFF]] = {{.*}}"layline"="off"
// CHECK-DAG: attributes [[FORCE]] = {{.*}}"layline"="force"
// CHECK-DAG: attributes [[COLD]] = { cold
