; With a price on callee-saved registers, a value is spilled around a rare call.
; RUN: llc -stop-before=greedy %s -o %t.mir
; RUN: %llc -run-pass=greedy,virtregrewriter %t.mir -o - | FileCheck %s --check-prefix=FREE
; RUN: %llc -run-pass=layline-begin-save-cost,greedy,virtregrewriter,layline-end-save-cost \
; RUN:   %t.mir -o - | FileCheck %s --implicit-check-not='$ebx'
; FREE: $ebx = COPY
; CHECK: MOV32mr %stack.0

target triple = "x86_64-unknown-linux-gnu"

declare void @grow()

define i32 @f(i1 %full, i32 %value) {
  br i1 %full, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 99}
rare:
  call void @grow()
  br label %done
done:
  ret i32 %value
}
