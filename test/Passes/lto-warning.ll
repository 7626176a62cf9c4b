; RUN: %opt -passes=layline-lto-warning -disable-output %s 2>&1 | FileCheck %s
; CHECK: warning: layline: with -flto {{.*}}--load-pass-plugin
