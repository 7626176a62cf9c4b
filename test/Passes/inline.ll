; In a hot function, a call is inlined unless its weights say that it is rare.
; RUN: %opt -passes=layline-inline -S %s | FileCheck %s

declare void @work(i32)

define void @callee(i32 %x) {
  call void @work(i32 %x)
  ret void
}

; CHECK-LABEL: @caller(
; CHECK: call void @work(i32 1)
; CHECK: call void @callee(i32 2)
define void @caller(i1 %usual) hot {
  br i1 %usual, label %hot, label %cold, !prof !{!"branch_weights", i32 2000, i32 1}
hot:
  call void @callee(i32 1)
  ret void
cold:
  call void @callee(i32 2)
  ret void
}
