; Each callee calls itself, so only its early exit can be inlined.
; RUN: %opt -passes=layline-inline -S %s | FileCheck %s --implicit-check-not=.exit{{.}}(

@G = external global i32
declare void @work(ptr)

define fastcc signext i8 @quick(ptr %p, i16 zeroext %n) {
  %buffer = alloca [1000 x i8]
  call void @llvm.lifetime.start(ptr %buffer)
  %x = load i32, ptr %p
  %done = icmp eq i32 %x, 0
  br i1 %done, label %exit, label %slow, !prof !0
exit:
  store i32 1, ptr @G
  br label %end
slow:
  call void @work(ptr %buffer)
  %r = call fastcc signext i8 @quick(ptr %buffer, i16 zeroext %n) noinline
  br label %end
end:
  %result = phi i8 [ 7, %exit ], [ %r, %slow ]
  call void @llvm.lifetime.end(ptr %buffer)
  ret i8 %result
}

; CHECK-LABEL: @usesQuick(
; CHECK-NOT: alloca
; CHECK: load i32, ptr %p
; CHECK-DAG: store i32 1, ptr @G
; CHECK-DAG: call fastcc signext i8 @quick(ptr {{.*}}%p, i16 zeroext 3)
define i8 @usesQuick(ptr %p) hot {
  %r = call fastcc signext i8 @quick(ptr %p, i16 zeroext 3)
  ret i8 %r
}

; CHECK-LABEL: @mustTail(
; CHECK-NEXT: musttail call fastcc signext i8 @quick
define fastcc signext i8 @mustTail(ptr %p, i16 zeroext %n) hot {
  %r = musttail call fastcc signext i8 @quick(ptr %p, i16 zeroext %n)
  ret i8 %r
}

; CHECK-LABEL: @noTail(
; CHECK-NEXT: notail call fastcc signext i8 @quick
define i8 @noTail(ptr %p) hot {
  %r = notail call fastcc signext i8 @quick(ptr %p, i16 zeroext 3)
  ret i8 %r
}

; None of the tests below may be made twice.

define void @storesFirst(ptr %p) {
  %x = load i32, ptr %p
  store i32 1, ptr %p
  %done = icmp eq i32 %x, 0
  br i1 %done, label %exit, label %slow, !prof !0
slow:
  call void @storesFirst(ptr @G) noinline
  br label %exit
exit:
  ret void
}

define void @readsVolatile(ptr %p) {
  %x = load volatile i32, ptr %p
  %done = icmp eq i32 %x, 0
  br i1 %done, label %exit, label %slow, !prof !0
slow:
  call void @readsVolatile(ptr @G) noinline
  br label %exit
exit:
  ret void
}

; The slow path would no longer end what this starts.
define void @startsInvariant(ptr %p) {
  %token = call ptr @llvm.invariant.start(i64 4, ptr %p)
  %done = icmp eq ptr %p, @G
  br i1 %done, label %exit, label %slow, !prof !0
slow:
  call void @llvm.invariant.end(ptr %token, i64 4, ptr %p)
  call void @startsInvariant(ptr @G) noinline
  br label %exit
exit:
  ret void
}

define void @hasBarrier(ptr %p) {
  %done = icmp eq ptr %p, null
  br i1 %done, label %exit, label %slow, !prof !0
slow:
  call void @hasBarrier(ptr @G) noinline
  ret void
exit:
  call void @work(ptr @G) noduplicate
  ret void
}

; Nor can the rest of these arguments be passed on.
define void @variadic(ptr %p, ...) {
  %done = icmp eq ptr %p, null
  br i1 %done, label %exit, label %slow, !prof !0
slow:
  call void (ptr, ...) @variadic(ptr @G) noinline
  br label %exit
exit:
  ret void
}

; The linker may put another function in its place.
define weak void @replaceable(ptr %p) {
  %done = icmp eq ptr %p, null
  br i1 %done, label %exit, label %slow, !prof !0
slow:
  call void @replaceable(ptr @G) noinline
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @usesOthers(
; CHECK-NEXT: call void @storesFirst(ptr %p)
; CHECK-NEXT: call void @readsVolatile(ptr %p)
; CHECK-NEXT: call void @startsInvariant(ptr %p)
; CHECK-NEXT: call void @hasBarrier(ptr %p)
; CHECK-NEXT: call void (ptr, ...) @variadic(ptr %p, i32 1)
; CHECK-NEXT: call void @replaceable(ptr %p)
; CHECK-NEXT: ret void
define void @usesOthers(ptr %p) hot {
  call void @storesFirst(ptr %p)
  call void @readsVolatile(ptr %p)
  call void @startsInvariant(ptr %p)
  call void @hasBarrier(ptr %p)
  call void (ptr, ...) @variadic(ptr %p, i32 1)
  call void @replaceable(ptr %p)
  ret void
}

!0 = !{!"branch_weights", i32 9, i32 1}
