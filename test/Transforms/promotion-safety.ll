; Each function is named after what keeps its store in the loop, or not.
; RUN: %opt -passes=layline-promote -pass-remarks=layline \
; RUN:   -pass-remarks-missed=layline -S %s -o %t 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: FileCheck %s < %t

target triple = "x86_64-unknown-linux-gnu"

@total = global i64 0
@__profc_f = private global [1 x i64] zeroinitializer
@__llvm_gcov_ctr = internal global [1 x i64] zeroinitializer
declare void @release(ptr)

; The accesses that are added promise nothing about types.
; CHECK-LABEL: @loadOfAnotherType(
; CHECK: load i64, ptr @total, align 8{{$}}
; CHECK: loop:
; CHECK: store i64 %{{.*}}, ptr @total, align 8{{$}}
define void @loadOfAnotherType(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %q, i32 %i
  %x = load i32, ptr %at, !tbaa !0
  %some = icmp sgt i32 %x, 7
  br i1 %some, label %add, label %latch, !prof !6
add:
  %old = load i64, ptr @total, align 8, !tbaa !1
  %new = add i64 %old, 1
  store i64 %new, ptr @total, align 8, !tbaa !1
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret void
}

; WHY: another access might alias it
define void @storeOfAnotherType(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %q, i32 %i
  %x = load i32, ptr %at, !tbaa !0
  %some = icmp sgt i32 %x, 7
  br i1 %some, label %add, label %latch, !prof !6
add:
  %old = load i64, ptr @total, align 8, !tbaa !1
  %new = add i64 %old, 1
  store i64 %new, ptr @total, align 8, !tbaa !1
  br label %latch
latch:
  store i32 0, ptr %at, !tbaa !0
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret void
}

; WHY-NEXT: a counter for coverage or profiling
define void @profileCounter(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %q, i32 %i
  %x = load i32, ptr %at, !tbaa !0
  %some = icmp sgt i32 %x, 7
  br i1 %some, label %add, label %latch, !prof !6
add:
  %old = load i64, ptr @__profc_f, align 8, !tbaa !1
  %new = add i64 %old, 1
  store i64 %new, ptr @__profc_f, align 8, !tbaa !1
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret void
}

; WHY-NEXT: a counter for coverage or profiling
define void @coverageCounter(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %q, i32 %i
  %x = load i32, ptr %at, !tbaa !0
  %some = icmp sgt i32 %x, 7
  br i1 %some, label %add, label %latch, !prof !6
add:
  %old = load i64, ptr @__llvm_gcov_ctr, align 8, !tbaa !1, !nosanitize !{}
  %new = add i64 %old, 1
  store i64 %new, ptr @__llvm_gcov_ctr, align 8, !tbaa !1, !nosanitize !{}
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret void
}

; WHY-NEXT: to load it before the loop might trap
define void @deletedReference(ptr align 8 dereferenceable(8) %p, ptr %q, i32 %n) {
entry:
  call void @release(ptr %p)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %q, i32 %i
  %x = load i32, ptr %at, !tbaa !0
  %some = icmp sgt i32 %x, 7
  br i1 %some, label %add, label %latch, !prof !6
add:
  %old = load i64, ptr %p, align 8, !tbaa !1
  %new = call i64 @llvm.bswap.i64(i64 %old)
  store i64 %new, ptr %p, align 8, !tbaa !1
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret void
}

; The sum is added when it is stored, so nothing is loaded early.
; WHY-NEXT: kept a location in a register
; CHECK-LABEL: @onlyAddedTo(
; CHECK-NOT: load i64
; CHECK: exit:
; CHECK: br i1
; CHECK: load i64, ptr %p,
; CHECK: store i64 {{.*}}, ptr %p,
define void @onlyAddedTo(ptr align 8 %p, ptr %q, i32 %n) {
entry:
  call void @release(ptr %p)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %q, i32 %i
  %x = load i32, ptr %at, !tbaa !0
  %some = icmp sgt i32 %x, 7
  br i1 %some, label %add, label %latch, !prof !6
add:
  %old = load i64, ptr %p, align 8, !tbaa !1
  %new = add i64 %old, 1
  store i64 %new, ptr %p, align 8, !tbaa !1
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret void
}

; WHY-NEXT: kept total in a register

; A load that is at hand may stand in for ours, but not with its range: it may
; have been speculated, from another member of a union.
; CHECK-LABEL: @earlierLoad(
; CHECK-NOT: !range
; CHECK: ret i64
define i64 @earlierLoad(i32 %n) {
entry:
  %flag = load i64, ptr @total, align 8, !range !{i64 0, i64 2}
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i64, ptr @total, align 8
  %new = mul i64 %old, 3
  store i64 %new, ptr @total, align 8
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !prof !6
exit:
  ret i64 %flag
}

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"int", !4}
!3 = !{!"long", !4}
!4 = !{!"char", !5}
!5 = !{!"root"}
!6 = !{!"branch_weights", i32 99, i32 1}
