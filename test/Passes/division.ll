; RUN: %opt -mtriple=i686-linux-gnu -passes=layline-division -S %s | FileCheck %s

; CHECK-LABEL: @bySeven(
; CHECK-DAG: udiv i32 %{{.*}}, 7
; CHECK-DAG: mul i64
; CHECK-NOT: udiv i64
; CHECK: ret i64
define i64 @bySeven(i64 %x) {
  %q = udiv i64 %x, 7
  ret i64 %q
}

; SPARC V7 would call the library for each product.
; RUN: %opt -mtriple=sparc-linux-gnu -mcpu=v7 -passes=layline-division -S %s \
; RUN:   | FileCheck %s --check-prefix=V7
; V7: udiv i64 %x, 7
