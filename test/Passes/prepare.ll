; The options and the list become attributes, which bitcode carries to a link.
; RUN: echo 'fun:off' > %t.list
; RUN: %opt -passes=layline-prepare -layline-list=%t.list -layline-seed=7 -S %s \
; RUN:   | FileCheck %s

; CHECK: define void @on() #[[ON:[0-9]]]
; CHECK: define void @off() #[[OFF:[0-9]]]
; CHECK: attributes #[[ON]] = { "layline-seed"="7" }
; CHECK: attributes #[[OFF]] = { "layline"="off" "layline-seed"="7" }
define void @on() {
  ret void
}

define void @off() {
  ret void
}
