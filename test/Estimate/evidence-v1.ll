; Bitcode outlives the plugin that made it. This metadata is version 1 of the
; format, and has to keep its meaning. A damaged node is ignored.
; RUN: %opt -passes=layline-estimate -disable-output %s \
; RUN:   -pass-remarks-analysis=layline 2>&1 | FileCheck %s
; CHECK: %: error-report
; CHECK-NEXT: %: model

define void @noted(ptr %size, i32 %n) {
  %limit = load i32, ptr %size
  %fits = icmp slt i32 %n, %limit
  br i1 %fits, label %done, label %bad, !layline.evidence.v1 !0
bad:
  store i32 7, ptr %size
  br label %done
done:
  ret void
}

; Options that no longer exist are ignored too.
define void @damaged(ptr %size, i32 %n) "layline-trim-padding"="false"
    "layline-steer-unrolling"="true" {
  %limit = load i32, ptr %size
  %fits = icmp slt i32 %n, %limit
  br i1 %fits, label %done, label %bad, !layline.evidence.v1 !1
bad:
  store i32 7, ptr %size
  br label %done
done:
  ret void
}

!0 = !{!"\01\01\00\00\00\00\00\00\00\00\00\00\04\00\00\00\03\00\01\00\00\00\02\00\00\00\05\00\00\00\00\00\02\00\00\00\06\00\02\00\00\00\00\00\00\00\00\00\01\00\01\00\00\00\00\00\00\00\00\00\00\00\01\01\02\00\02\01BA\00\01\00\02\00\01\00\00\04\01\00\02\00\01\00\01\00\00\00\00\00\00\01\01\00\00\00\00\00\00\00\00\00\00\00\00\00\03\00\01\00\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", !"\B4L\00@\F2IY@"}
!1 = !{!"\FF\FF\FF", !"x"}
