; RUN: %opt -passes=layline-lto-warning -S %s -o %t.ll 2>&1 | FileCheck %s
; CHECK: warning: layline: with -flto {{.*}}--load-pass-plugin

; A back end without the plugin warns too, and one with it leaves no trace.
; RUN: llc %t.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=STOCK
; STOCK: warning: {{.*}}Layline's bitcode but not its plugin
; RUN: %llc %t.ll -o - 2>&1 | not grep -E 'warning:|__layline'

target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"clang version 22"}
