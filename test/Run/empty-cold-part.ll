; An empty block must not disturb the unwind table of the function next to it.
; RUN: %same-output --targets x86-64 %t -O2 -Wno-override-module %s \
; RUN:   %inputs/empty-cold-part-main.cpp | FileCheck %s
; CHECK: caught

@v = global i32 0
declare void @_Z3mayi(i32)
define i32 @_Z1ai(i32 %x) uwtable {
  callbr void asm sideeffect "", "!i"() to label %ok [label %never]
ok: store volatile i32 1, ptr @v
  ret i32 0
never: unreachable
}
define i32 @_Z1bi(i32 %x) uwtable {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %cold, label %out
cold: call void @_Z3mayi(i32 %x)
  store volatile i32 2, ptr @v
  br label %out
out: %r = load volatile i32, ptr @v
  ret i32 %r
}
