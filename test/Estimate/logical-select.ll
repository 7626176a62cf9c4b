; RUN: %llc %s -o - | FileCheck %s
; RUN: %llc -layline-estimator=llvm %s -o - | FileCheck %s --check-prefix=STOCK

target triple = "x86_64-unknown-linux-gnu"

declare void @slow()

; Each half of a hinted "a || b" is one conditional jump.
; CHECK-LABEL: either:
; CHECK-NOT: movb $1
; STOCK: movb $1
define void @either(i32 %a, i32 %b) {
  %first = icmp ne i32 %a, 7
  %second = icmp eq i32 %b, 9
  %any = select i1 %first, i1 true, i1 %second, !prof !0
  br i1 %any, label %rare, label %done, !prof !0
rare:
  call void @slow()
  br label %done
done:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2000}
