; RUN: echo '{"version": 1, "default": "s", "sequences":' > %t.json
; RUN: echo '{"s": {"skip": ["gvn"], "passes": "dce", "layout": "low"}}}' >> %t.json
; DEFINE: %{run} = %opt -layline-sequences=%t.json -S %s
; RUN: %{run} -passes=layline-choose-sequence | FileCheck %s --check-prefixes=CHECK,KEPT
; RUN: %{run} -passes=layline-choose-sequence,layline-added-passes \
; RUN:   | FileCheck %s --implicit-check-not=%%dead
; KEPT: %dead
; CHECK: "layline-effort"="low" "layline-passes"="dce" "layline-skip"="gvn"

; The user's effort outranks the sequence's, in a later link too.
; RUN: %{run} -layline-effort=high -passes='layline-prepare,function(layline-choose-sequence)' \
; RUN:   | FileCheck %s --check-prefix=EFFORT
; EFFORT: "layline-effort"="high" "layline-passes"="dce"

; llc checks the names too.
; RUN: not %llc -layline-skip=machine-cse,machine-sse %s -o %t.s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: cannot skip 'machine-sse'

define void @f(i32 %x) {
  %dead = add i32 %x, 1
  ret void
}
