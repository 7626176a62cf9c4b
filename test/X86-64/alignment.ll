; Whatever the order, a hot block of a loop is aligned exactly when it is not
; reached by falling through.
; RUN: %llc -mtriple=x86_64-linux-gnu -layline-scheduler=random -layline-seed=1 \
; RUN:   -layline-duplicate=0 %s -o - | FileCheck %s
; RUN: %llc -mtriple=x86_64-linux-gnu -layline-scheduler=random -layline-seed=1 \
; RUN:   -layline-duplicate=0 -align-all-blocks=4 %s -o - | FileCheck %s --check-prefix=ALL

; LLVM aligned the header, but in this order the latch falls into it.
; CHECK:      # %entry
; CHECK-NOT:  .p2align
; CHECK:      # %exit
; CHECK:      .p2align 4
; CHECK-NEXT: # %body
; CHECK-NOT:  .p2align
; CHECK:      # %header
; The likelier of two jumps comes first.
; CHECK:      je
; CHECK-NEXT: jmp
; CHECK-NOT:  .p2align
; CHECK:      # %aside

; ALL:      .p2align 4
; ALL:      # %body
; ALL:      # %latch
; ALL:      .p2align 4
; ALL-NEXT: # %header

declare i1 @test()
declare void @work()

define void @loop() nounwind {
entry:
  br label %header
header:
  %stop = call i1 @test()
  br i1 %stop, label %exit, label %body, !prof !0
body:
  %rare = call i1 @test()
  br i1 %rare, label %aside, label %latch, !prof !0
aside:
  call void @work()
  br label %latch
latch:
  call void @work()
  %last = call i1 @test()
  br i1 %last, label %exit, label %header, !prof !0
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 99}
