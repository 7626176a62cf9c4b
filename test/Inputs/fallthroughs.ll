; The most fall-throughs come from entry, test, left, join and then rare, right.
; That puts the long, rare block between hot ones. The best layout gives up the
; fall-through from rare to right, and moves rare to the end.

declare void @at_test()
declare void @at_left()
declare void @at_right()
declare void @at_rare(i32, i32, i32, i32, i32, i32)
declare void @at_join()

define void @subject(i32 %a, i32 %b) nounwind {
entry:
  %usual = icmp ne i32 %a, 7
  br i1 %usual, label %test, label %rare, !prof !0
rare:
  call void @at_rare(i32 1, i32 2, i32 3, i32 4, i32 5, i32 6)
  call void @at_rare(i32 1, i32 2, i32 3, i32 4, i32 5, i32 6)
  call void @at_rare(i32 1, i32 2, i32 3, i32 4, i32 5, i32 6)
  call void @at_rare(i32 1, i32 2, i32 3, i32 4, i32 5, i32 6)
  br label %right
test:
  call void @at_test()
  %less = icmp slt i32 %a, %b
  br i1 %less, label %left, label %right, !prof !1
left:
  call void @at_left()
  br label %join
right:
  call void @at_right()
  br label %join
join:
  call void @at_join()
  ret void
}

!0 = !{!"branch_weights", i32 995, i32 5}
!1 = !{!"branch_weights", i32 55, i32 45}
