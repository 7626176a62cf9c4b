; RUN: %opt -passes=layline-copy-loops -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; The copy loads the field once. The loop as it was stays, for short or
; overlapping data.
; CHECK-LABEL: @lift(
; CHECK-DAG: [[ONCE:%[a-z0-9.]+]] = load i8, ptr %field
; CHECK: loop.copy:
; CHECK-NOT: load i8, ptr %field
; CHECK: add i8 {{.*}}[[ONCE]]
; CHECK: {{^}}loop:
; CHECK: load i8, ptr %field
define void @lift(ptr %field, ptr %data, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %amount = load i8, ptr %field
  %at = getelementptr i8, ptr %data, i64 %i
  %old = load i8, ptr %at
  %new = add i8 %old, %amount
  store i8 %new, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; LLVM's test of whether a block is sure to run crashes without a preheader.
; CHECK-LABEL: @noPreheader(
define void @noPreheader(ptr %field, ptr %data, i64 %n, i1 %wanted) {
entry:
  br i1 %wanted, label %loop, label %none
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %amount = load i8, ptr %field
  %at = getelementptr i8, ptr %data, i64 %i
  store i8 %amount, ptr %at
  %next = add i64 %i, 1
  br label %loop
exit:
  ret void
none:
  ret void
}

; A step of no length has no index to look at.
; CHECK-LABEL: @noIndex(
define void @noIndex(ptr %start) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %same, %loop ]
  %same = getelementptr i8, ptr %at
  %byte = load volatile i8, ptr %same
  %more = icmp eq i8 %byte, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A loop that cannot be reached is deleted while it is being copied.
; CHECK-LABEL: @dead(
; CHECK-NOT: load
; CHECK: ret
define i64 @dead(ptr %items, i64 %n) {
entry:
  br i1 false, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi i32 [ 0, %entry ], [ %better, %loop ]
  %where = phi i64 [ 0, %entry ], [ %moved, %loop ]
  %at = getelementptr i32, ptr %items, i64 %i
  %item = load i32, ptr %at
  %wins = icmp sgt i32 %item, %best
  %better = select i1 %wins, i32 %item, i32 %best
  %moved = select i1 %wins, i64 %i, i64 %where
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %found = phi i64 [ 0, %entry ], [ %moved, %loop ]
  ret i64 %found
}
