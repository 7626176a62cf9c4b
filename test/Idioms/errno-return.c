// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|log_bad|ret}}
// CHECK: commit_record
// CHECK-NOT: jmp
// CHECK: ret

/* GOOD LAYOUT: a path that logs and returns a negative constant is an error path.
   The successful call (commit_record) runs from entry to ret with no taken branch. */
extern void log_bad_length(int), log_bad_kind(int), commit_record(const char *, int);
int subject(const char *buf, int len, int kind) {
  if (len > 4096) { log_bad_length(len); return -22; }
  if (kind & 0x40) { log_bad_kind(kind); return -95; }
  commit_record(buf, len);
  return 0;
}
