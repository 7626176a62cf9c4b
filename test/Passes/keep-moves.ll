; RUN: %llc -mtriple=x86_64-linux-gnu %s -o - | FileCheck %s

; CHECK-LABEL: hinted:
; CHECK-NOT: j{{n?e}}
; CHECK: cmov
define void @hinted(ptr %p, ptr %out, i32 %urgent) {
  %bonus = load i32, ptr %p
  %no = icmp eq i32 %urgent, 0
  %score = select i1 %no, i32 0, i32 %bonus, !unpredictable !{}
  store i32 %score, ptr %out
  ret void
}
