; The learned estimator works on bare IR, and predicts every kind of branch.
; RUN: %opt -passes=layline-estimate -S %s | FileCheck %s

declare void @report_error()
declare void @work(i32)

; CHECK-LABEL: @choices(
define i32 @choices(i32 %x, ptr %target) {
entry:
  %small = icmp ult i32 %x, 9
; CHECK: select i1 %small, {{.*}} !prof
  %y = select i1 %small, i32 %x, i32 9
; CHECK: select i1 %small, {{.*}} !unpredictable !{{[0-9]+$}}
  %z = select i1 %small, i32 4, i32 %x, !unpredictable !{}
; CHECK: ], !prof [[CASES:![0-9]+]]
  switch i32 %y, label %never [ i32 0, label %a
                                i32 1, label %b
                                i32 2, label %bad ]
a:
  call void @work(i32 %z)
; CHECK: indirectbr {{.*}} !prof
  indirectbr ptr %target, [label %b, label %done]
b:
  call void @work(i32 2)
  br label %done
bad:
  call void @report_error()
  br label %done
never:
  unreachable
done:
  ret i32 0
}

; An unreachable default gets nothing, and the error a small share.
; CHECK: [[CASES]] = !{!"branch_weights", i32 0, i32 {{[0-9][0-9][0-9][0-9]}}, i32 {{[0-9][0-9][0-9][0-9]}}, i32 {{[0-9]?[0-9]?[0-9]}}}
