//===- Counter.cpp - Count the jumps that a program takes under qemu ------===//
//
//   qemu-x86_64 -plugin libLaylineJumps.so,ranges=FILE,counts=FILE PROGRAM
//
// Each line of `ranges` is the start and the end of some code to watch, as
// decimal offsets from the first executable segment. At its exit,
// every process appends the number of jumps taken there to `counts`.
//
// An unconditional jump counts when it runs. A conditional one stays pending
// until the next translated block shows where it went. Blocks that end for
// another reason, such as a `rep` or a page boundary, leave nothing pending.
//
//===----------------------------------------------------------------------===//

#include "Decode.h"
#include "Qemu.h"
#include <array>
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <pthread.h>
#include <string>
#include <string_view>

using namespace layline;

namespace {
struct Range {
  uint64_t Start, End;
  size_t Instructions = 0;
};

struct Thread {
  /// The delay slot of the pending jump. It is empty on x86, and either way
  /// it ends where the jump falls through to.
  const Range *PendingSlot = nullptr;
  uint64_t Taken = 0, Calls = 0, Instructions = 0;
};

struct Settings {
  JumpKind (*Decode)(const uint8_t *, size_t);
  unsigned DelaySlotSize;
  std::map<uint64_t, uint64_t> WatchedStartByEnd;
  std::string CountsPath;
};
} // namespace

// Never destroyed: qemu may call us after static destructors have run.
static Settings &Config = *new Settings;
static std::array<Thread, 1024> Threads;

static Thread &getThread(unsigned Cpu) { return Threads[Cpu % Threads.size()]; }

static void onUnconditionalJump(unsigned Cpu, void *) {
  ++getThread(Cpu).Taken;
}

static void onCall(unsigned Cpu, void *) { ++getThread(Cpu).Calls; }

static void onConditionalJump(unsigned Cpu, void *Slot) {
  getThread(Cpu).PendingSlot = static_cast<const Range *>(Slot);
}

static void onBlock(unsigned Cpu, void *Data) {
  Thread &Self = getThread(Cpu);
  const Range *Slot = Self.PendingSlot;
  const Range &Block = *static_cast<const Range *>(Data);
  Self.Instructions += Block.Instructions;
  // A block that is only the delay slot tells nothing yet. qemu makes one for
  // an annulled branch, and after a register window trap.
  if (!Slot || (Block.Start == Slot->Start && Block.End == Slot->End))
    return;
  Self.Taken += Block.Start != Slot->Start && Block.Start != Slot->End;
  Self.PendingSlot = nullptr;
}

static bool isWatched(uint64_t Address) {
  uint64_t Offset = Address - qemu_plugin_start_code();
  auto Found = Config.WatchedStartByEnd.upper_bound(Offset);
  return Found != Config.WatchedStartByEnd.end() && Found->second <= Offset;
}

/// Gives a range an address for callbacks. qemu translates under a lock.
static Range *keep(Range Value) {
  static auto &Kept = *new std::deque<Range>;
  return &Kept.emplace_back(Value);
}

static void onTranslation(QemuId, QemuBlock *Block) {
  uint64_t Start = qemu_plugin_tb_vaddr(Block), End = Start;
  if (!isWatched(Start))
    return;
  size_t Instructions = qemu_plugin_tb_n_insns(Block);
  for (size_t I = 0; I != Instructions; ++I) {
    QemuInstruction *Inst = qemu_plugin_tb_get_insn(Block, I);
    size_t Size = qemu_plugin_insn_size(Inst);
    End = qemu_plugin_insn_vaddr(Inst) + Size;
    JumpKind Kind = Config.Decode(
        static_cast<const uint8_t *>(qemu_plugin_insn_data(Inst)), Size);
    if (Kind == JumpKind::Unconditional || Kind == JumpKind::Call)
      qemu_plugin_register_vcpu_insn_exec_cb(
          Inst, Kind == JumpKind::Call ? onCall : onUnconditionalJump,
          QemuNoRegisters, nullptr);
    else if (Kind == JumpKind::Conditional)
      qemu_plugin_register_vcpu_insn_exec_cb(
          Inst, onConditionalJump, QemuNoRegisters,
          keep({End, End + Config.DelaySlotSize}));
  }
  qemu_plugin_register_vcpu_tb_exec_cb(Block, onBlock, QemuNoRegisters,
                                       keep({Start, End, Instructions}));
}

static void onExit(QemuId, void *) {
  Thread All;
  for (const Thread &Each : Threads) {
    All.Taken += Each.Taken;
    All.Calls += Each.Calls;
    All.Instructions += Each.Instructions;
  }
  std::ofstream Counts(Config.CountsPath, std::ios::app);
  Counts << All.Taken << ' ' << All.Calls << ' ' << All.Instructions << '\n';
  if (!Counts.flush())
    std::cerr << "jump counter: cannot write " << Config.CountsPath << '\n';
}

static std::string getOption(std::string_view Prefix, int Argc, char **Argv) {
  for (int I = 0; I != Argc; ++I)
    if (std::string_view(Argv[I]).substr(0, Prefix.size()) == Prefix)
      return Argv[I] + Prefix.size();
  return "";
}

static int fail(std::string_view Message) {
  std::cerr << "jump counter: " << Message << '\n';
  return 1;
}

const int qemu_plugin_version = 1;

int qemu_plugin_install(QemuId Id, const QemuInfo *Info, int Argc,
                        char **Argv) {
  std::string_view Target = Info->TargetName;
  bool IsSparc = Target.starts_with("sparc");
  Config.Decode = IsSparc                                  ? decodeSparc
                  : Target == "x86_64" || Target == "i386" ? decodeX86
                  : Target == "aarch64"                    ? decodeAArch64
                  : Target == "riscv64"                    ? decodeRISCV
                                                           : nullptr;
  if (!Config.Decode)
    return fail("it cannot decode this target's instructions");
  Config.DelaySlotSize = IsSparc ? 4 : 0;

  Config.CountsPath = getOption("counts=", Argc, Argv);
  std::ifstream Ranges(getOption("ranges=", Argc, Argv));
  for (uint64_t Start, End; Ranges >> Start >> End;)
    Config.WatchedStartByEnd[End] = Start;
  if (Config.CountsPath.empty() || !Ranges.eof())
    return fail("needs counts=FILE, and ranges=FILE with pairs of numbers");

  // A forked child must not report its parent's jumps again.
  pthread_atfork(nullptr, nullptr, [] { Threads.fill({}); });
  qemu_plugin_register_vcpu_tb_trans_cb(Id, onTranslation);
  qemu_plugin_register_atexit_cb(Id, onExit, nullptr);
  return 0;
}
