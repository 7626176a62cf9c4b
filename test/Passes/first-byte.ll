; RUN: %opt -passes=layline-inline -S %s | FileCheck %s --check-prefix=CHAIN
; RUN: sed 's/c"[bc]/c"w/' %s | %opt -passes=layline-inline -S | FileCheck %s --check-prefix=KEPT
; RUN: sed 's/{ hot }/{ cold }/' %s | %opt -passes=layline-inline -S | FileCheck %s --check-prefix=KEPT
; RUN: sed 's/{ hot }/{ hot sanitize_address }/' %s | %opt -passes=layline-inline -S | FileCheck %s --check-prefix=KEPT
; RUN: sed 's/{ hot }/{ hot "no-builtins" }/' %s | %opt -passes=layline-inline -S | FileCheck %s --check-prefix=KEPT
; RUN: %opt -passes=layline-inline -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@While = private constant [6 x i8] c"while\00"
@Break = private constant [6 x i8] c"break\00"
@Const = private constant [6 x i8] c"const\00"
declare i32 @strcmp(ptr, ptr)
declare i32 @memcmp(ptr, ptr, i64)

; CHAIN-LABEL: @chain(
; CHAIN: load i8, ptr %p
; CHAIN: {{add nsw|icmp eq}} {{.*}}119
; CHAIN: br i1
; CHAIN: call i32 @strcmp({{.*}}@While)
; KEPT-LABEL: @chain(
; KEPT-COUNT-3: {{^ +}}%{{[abc]}} = call i32 @strcmp
; KEPT-NEXT: add
define i32 @chain(ptr %p) #0 {
  %a = call i32 @strcmp(ptr %p, ptr @While)
  %b = call i32 @strcmp(ptr @Break, ptr %p)
  %c = call i32 @strcmp(ptr %p, ptr @Const)
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  ret i32 %abc
}

; With no bytes to compare, a pointer may be at the end of its object.
; CHECK-LABEL: @search(
; CHECK: icmp eq i64 %n, 0
; CHECK-NEXT: br i1
; CHECK: load i8, ptr %item
; CHECK: freeze
define ptr @search(ptr %table, ptr %key, i64 %n) hot {
entry:
  br label %loop
loop:
  %item = phi ptr [ %table, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %item, i64 16
  %r = call i32 @memcmp(ptr %item, ptr %key, i64 %n)
  %same = icmp eq i32 %r, 0
  br i1 %same, label %found, label %loop
found:
  ret ptr %item
}

; This loop goes on while the strings are equal.
; CHECK-LABEL: @allSame(
; CHECK-NOT: load
; CHECK: ret ptr
define ptr @allSame(ptr %table, ptr %key) hot {
entry:
  br label %loop
loop:
  %item = phi ptr [ %table, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %item, i64 16
  %r = call i32 @strcmp(ptr %item, ptr %key)
  %same = icmp eq i32 %r, 0
  br i1 %same, label %loop, label %found
found:
  ret ptr %item
}

attributes #0 = { hot }

; The second byte of an empty string is its first.
; CHECK-LABEL: @searchStrings(
; CHECK: [[HAS:%[0-9]+]] = icmp ne i8 {{.*}}, 0
; CHECK: [[STEP:%[0-9]+]] = zext i1 [[HAS]]
; CHECK: getelementptr i8, ptr %item, i64 [[STEP]]
; CHECK: call i32 @strcmp
define ptr @searchStrings(ptr %table, ptr %key) hot {
entry:
  br label %loop
loop:
  %item = phi ptr [ %table, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %item, i64 16
  %r = call i32 @strcmp(ptr %item, ptr %key)
  %same = icmp eq i32 %r, 0
  br i1 %same, label %found, label %loop
found:
  ret ptr %item
}
