; Windows needs a function's prologue to come before its epilogues.
; RUN: %llc -filetype=obj -enable-shrink-wrap=true -layline-scheduler=random \
; RUN:   -layline-seed=2 -pass-remarks-missed=layline %s -o %t 2>&1 | FileCheck %s
; CHECK: kept LLVM's layout of f: its Windows unwind codes need the prologue

target triple = "x86_64-pc-windows-gnu"
define i32 @f(i32 %c, i32 %n) uwtable {
entry:
  %z = icmp eq i32 %c, 0
  br i1 %z, label %early, label %save
save:
  call void asm "nop", "~{ebx}"()
  br label %loop
loop:
  %i = phi i32 [ 0, %save ], [ %next, %loop ]
  call void asm sideeffect "nop", "~{ebx}"()
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 10
  br i1 %done, label %restore, label %loop
restore:
  call void asm sideeffect "nop", "~{ebx}"()
  ret i32 7
early:
  %r = shl i32 %n, 1
  ret i32 %r
}
