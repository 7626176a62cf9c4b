; RUN: %opt -passes=layline-estimate -layline-estimator=wu-larus -disable-output \
; RUN:   -pass-remarks-analysis=layline %s 2>&1 | FileCheck %s --check-prefix=WL
; RUN: %opt -passes=layline-estimate -layline-estimator=uniform -disable-output \
; RUN:   -pass-remarks-analysis=layline %s 2>&1 | FileCheck %s --check-prefix=EVEN
; RUN: %opt -passes=layline-estimate -layline-estimator=llvm -S %s \
; RUN:   | FileCheck %s --check-prefix=LLVM
; LLVM-NOT: !prof

declare void @work()

; WL: goes to block loop with probability 95.0%: loop-branch
; EVEN: goes to block loop with probability 90.0%: loop
define void @latch(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 77
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; WL-NEXT: goes to block no with probability 60.0%: pointer
; EVEN-NEXT: goes to block yes with probability 50.0%: even
define i32 @pointer(ptr %p) {
  %null = icmp eq ptr %p, null
  br i1 %null, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; The opcode and call heuristics combine: .84 * .78 / (.84 * .78 + .16 * .22).
; WL-NEXT: goes to block no with probability 94.9%: opcode
; EVEN-NEXT: goes to block yes with probability 50.0%: even
define i32 @combined(i32 %x) {
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %yes, label %no
yes:
  call void @work()
  ret i32 1
no:
  ret i32 2
}

; WL-NEXT: goes to block b with probability 50.0%: even
; EVEN-NEXT: goes to block b with probability 50.0%: even
define i32 @cases(i32 %x) {
  switch i32 %x, label %other [ i32 1, label %a
                                i32 2, label %b
                                i32 3, label %b ]
a:
  ret i32 1
b:
  ret i32 2
other:
  ret i32 3
}
