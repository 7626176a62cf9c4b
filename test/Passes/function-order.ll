; RUN: %opt -passes=layline-function-order -layline-order-functions -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-DAG: define internal void @fail() !section_prefix ![[COLD:[0-9]+]]
; CHECK-DAG: define internal void @step() {
; CHECK-DAG: ![[COLD]] = !{!"section_prefix", !"unlikely"}
; CHECK-DAG: !{ptr @run, ptr @step, i64 6{{[34]}}}
define internal void @fail() {
  ret void
}

define internal void @step() {
  ret void
}

define void @run(i1 %ok) {
  br i1 %ok, label %good, label %bad, !prof !{!"branch_weights", i32 999, i32 1}
good:
  call void @step()
  ret void
bad:
  call void @fail()
  ret void
}
