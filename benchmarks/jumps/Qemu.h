//===- Qemu.h - The part of qemu's plugin interface that we use -*- C++ -*-===//
//
// Debian ships no header for it. This is version 1, as in qemu 7 and 8; a qemu
// that has dropped that version refuses the plugin.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_BENCHMARKS_JUMPS_QEMU_H
#define LAYLINE_BENCHMARKS_JUMPS_QEMU_H

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

using QemuId = uint64_t;
struct QemuBlock;
struct QemuInstruction;
/// Only the start of the real structure.
struct QemuInfo {
  const char *TargetName;
};
enum QemuRegisterUse { QemuNoRegisters };
using QemuExecuted = void (*)(unsigned Cpu, void *Data);

void qemu_plugin_register_atexit_cb(QemuId, void (*)(QemuId, void *), void *);
void qemu_plugin_register_vcpu_tb_trans_cb(QemuId,
                                           void (*)(QemuId, QemuBlock *));
void qemu_plugin_register_vcpu_tb_exec_cb(QemuBlock *, QemuExecuted,
                                          QemuRegisterUse, void *);
void qemu_plugin_register_vcpu_insn_exec_cb(QemuInstruction *, QemuExecuted,
                                            QemuRegisterUse, void *);

uint64_t qemu_plugin_start_code();
uint64_t qemu_plugin_tb_vaddr(const QemuBlock *);
size_t qemu_plugin_tb_n_insns(const QemuBlock *);
QemuInstruction *qemu_plugin_tb_get_insn(const QemuBlock *, size_t);
uint64_t qemu_plugin_insn_vaddr(const QemuInstruction *);
size_t qemu_plugin_insn_size(const QemuInstruction *);
const void *qemu_plugin_insn_data(const QemuInstruction *);

[[gnu::visibility("default")]] extern const int qemu_plugin_version;
[[gnu::visibility("default")]] int qemu_plugin_install(QemuId, const QemuInfo *,
                                                       int Argc, char **Argv);
}
// NOLINTEND(readability-identifier-naming)

#endif // LAYLINE_BENCHMARKS_JUMPS_QEMU_H
