; RUN: %opt -passes=layline-mark-imports -S %s | FileCheck %s
; RUN: %opt -passes=layline-mark-imports -layline-growth=0 -S %s | not grep threshold

target triple = "x86_64-unknown-linux-gnu"

declare void @other() hot
declare i32 @getchar()

; CHECK-LABEL: @plain(
; CHECK-NEXT: call void @other() #[[RAISED:[0-9]+]]
; CHECK-NEXT: call i32 @getchar(){{$}}
define void @plain() hot {
  call void @other()
  call i32 @getchar()
  ret void
}

; CHECK-LABEL: @recursive(
; CHECK-NEXT: call void @other(){{$}}
define void @recursive() hot {
  call void @other()
  call void @recursive()
  ret void
}

; CHECK-LABEL: @seldom(
; CHECK: call void @other(){{$}}
define void @seldom(i1 %c) hot {
  br i1 %c, label %then, label %end, !prof !{!"branch_weights", i32 1, i32 99}
then:
  call void @other()
  br label %end
end:
  ret void
}

; CHECK: attributes #[[RAISED]] = { "function-inline-threshold"="560" }
