; Both calls cost more than LLVM's threshold. The likely one is inlined.
; RUN: %opt -passes=layline-inline -S %s | FileCheck %s

declare void @work(i32)

define void @callee(i32 %x) {
  call void @work(i32 %x)
  ret void
}

; CHECK-LABEL: @caller(
; CHECK: call void @work(i32 1)
; CHECK: call void @callee(i32 2)
define void @caller(i1 %usual) {
  br i1 %usual, label %hot, label %cold, !prof !{!"branch_weights", i32 9, i32 1}
hot:
  call void @callee(i32 1) "function-inline-cost"="500"
  ret void
cold:
  call void @callee(i32 2) "function-inline-cost"="500"
  ret void
}
