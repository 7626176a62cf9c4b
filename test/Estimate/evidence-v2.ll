; Version 2 of the metadata has to keep its meaning too, and version 1 of the
; same evidence gives the same weights.
; RUN: %opt -passes=layline-estimate -disable-output %s \
; RUN:   -pass-remarks-analysis=layline 2> %t
; RUN: %opt -passes=layline-estimate -disable-output %S/evidence-v1.ll \
; RUN:   -pass-remarks-analysis=layline 2>> %t
; RUN: FileCheck %s < %t
; CHECK: [[OBSERVED:[0-9.]+]]%: error-report
; CHECK-NEXT: [[DAMAGED:[0-9.]+]]%: model
; CHECK-NEXT: [[OBSERVED]]%: error-report
; CHECK-NEXT: [[DAMAGED]]%: model

define void @observed(ptr %size, i32 %n) {
  %limit = load i32, ptr %size
  %fits = icmp slt i32 %n, %limit
  br i1 %fits, label %done, label %bad, !layline.evidence.v2 !0
bad:
  store i32 7, ptr %size
  br label %done
done:
  ret void
}

define void @damaged(ptr %size, i32 %n) {
  %limit = load i32, ptr %size
  %fits = icmp slt i32 %n, %limit
  br i1 %fits, label %done, label %bad, !layline.evidence.v2 !1
bad:
  store i32 7, ptr %size
  br label %done
done:
  ret void
}

!0 = !{!"\01\01\00\00\00\00\00\00\00\00\00\00\04\00\00\00\03\00\01\00\00\00\02\00\00\00\05\00\00\00\00\00\02\00\00\00\06\00\02\00\00\00\00\00\00\00\00\00\01\00\01\00\00\00\00\00\00\00\00\00\00\00\01\01\02\00\02\01BA\00\01\00\02\00\01\00\00\04\01\00\02\00\01\00\01\00\00\00\00\00\00\01\01\00\00\00\00\00\00\00\00\00\00\00\00\00\03\00\01\00\02"}
!1 = !{}
