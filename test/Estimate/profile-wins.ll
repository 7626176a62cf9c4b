; A profile's weights stay, and a branch that lacks them is filled in.
; RUN: %opt -passes=layline-estimate -S %s | FileCheck %s

declare void @work()

define void @f(i32 %x, ptr %p) !prof !0 {
; CHECK: br i1 %negative, {{.*}} !prof [[MEASURED:![0-9]+]]
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %next, label %exit, !prof !1
next:
; CHECK: br i1 %null, {{.*}} !prof
  %null = icmp eq ptr %p, null
  br i1 %null, label %exit, label %call
call:
  call void @work()
  br label %exit
exit:
  ret void
}

; CHECK: [[MEASURED]] = !{!"branch_weights", i32 970, i32 30}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 970, i32 30}
