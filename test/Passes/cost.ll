; RUN: llc -stop-after=funclet-layout %s -o %t.mir
; RUN: %llc -run-pass=layline-cost %t.mir -o %t.out | FileCheck %s
; CHECK: "external"{{.*}}"caller"

target triple = "x86_64-unknown-linux-gnu"

declare void @external()

define void @caller() {
  call void @external()
  ret void
}
