; A branch gets metadata that says what is seen of it now, and no weights.
; RUN: %opt -passes=layline-evidence -S %s | FileCheck %s --implicit-check-not='!prof'
; RUN: %opt -passes=layline-evidence -layline-estimator=uniform -S %s \
; RUN:   | not grep '!layline'

; CHECK: br i1 %bad, label %report, label %done, !layline.evidence.v
define void @f(i1 %bad) {
  br i1 %bad, label %report, label %done
report:
  call void @reportError()
  br label %done
done:
  ret void
}

declare void @reportError()
