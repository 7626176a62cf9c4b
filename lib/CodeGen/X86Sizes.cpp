//===- X86Sizes.cpp - Block sizes on x86-64 and IA-32 ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction is encoded as it stands. The assembly printer and the
// assembler then choose shorter forms and wider jumps; the target's opcodes are
// hidden from a plugin, so those choices are read off the encoded bytes.
//
//===----------------------------------------------------------------------===//

#include "X86Sizes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

/// The bits of TSFlags that give the encoding form, which is 0 for a pseudo.
/// MCInstrDesc::isPseudo misses some, such as the tail jumps.
static constexpr uint64_t FormMask = 127;

/// Stands in for an address: too large for any short form, as a relocation is.
static constexpr int64_t SomeAddress = 0x12345679;

static constexpr unsigned TypicalInstrSize = 4;

/// The size of what the assembly printer expands a pseudo into.
static unsigned pseudoSize(StringRef Name) {
  return StringSwitch<unsigned>(Name)
      .Cases({"TAILJMPd", "TAILJMPd64"}, 5)
      .Cases({"TAILJMPd_CC", "TAILJMPd64_CC", "MOVPC32r"}, 6)
      .StartsWith("TAILJMPr", 2)
      .Case("TLS_addr64", 16)
      .StartsWith("TLS_", 12)
      .Cases({"BUNDLE", "EH_SjLj_Setup"}, 0)
      .Default(TypicalInstrSize);
}

/// Returns nothing if \p MI has not been through register allocation and frame
/// lowering.
static std::optional<MCInst> lower(const MachineInstr &MI) {
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (MO.isFI() || (MO.isReg() && MO.getReg().isVirtual()))
      return std::nullopt;
    if (MO.isReg())
      Inst.addOperand(MCOperand::createReg(MO.getReg()));
    else if (!MO.isRegMask())
      Inst.addOperand(
          MCOperand::createImm(MO.isImm() ? MO.getImm() : SomeAddress));
  }
  return Inst;
}

/// Returns the size of the form in which \p Inst, encoded as \p Bytes, reaches
/// the object file.
static unsigned finalSize(const MCInst &Inst, ArrayRef<uint8_t> Bytes,
                          bool Is64Bit) {
  unsigned Size = Bytes.size();
  bool Is16Bit = false;
  while (Bytes.size() > 1 &&
         is_contained({0x64, 0x65, 0x66, 0x67, 0xF0}, Bytes.front()))
    Is16Bit |= Bytes.consume_front() == 0x66;
  uint8_t Rex = Is64Bit && Bytes.size() > 1 && (Bytes.front() & 0xF0) == 0x40
                    ? Bytes.consume_front()
                    : 0;
  if (Bytes.size() < 2 || Inst.getNumOperands() == 0)
    return Size;

  uint8_t ModRM = Bytes[1];
  unsigned Extension = (ModRM >> 3) & 7;
  bool OnRegister = ModRM >= 0xC0;
  bool OnAccumulator = OnRegister && (ModRM & 7) == 0 && !(Rex & 1);
  const MCOperand &Last = Inst.getOperand(Inst.getNumOperands() - 1);
  int64_t Imm = Last.isImm() ? Last.getImm() : SomeAddress;
  unsigned Imm8Saving = isInt<8>(Imm) ? (Is16Bit ? 1 : 3) : 0;
  bool HasOffsetForm = !Is64Bit && ModRM == 0x05;

  switch (Bytes[0]) {
  case 0x68: // push imm
  case 0x69: // imul imm
    return Size - Imm8Saving;
  case 0x81: // arithmetic with a full immediate
    return Size - (Imm8Saving ? Imm8Saving : OnAccumulator);
  case 0x80: // arithmetic on a byte
    return Size - OnAccumulator;
  case 0xF6: // test imm
  case 0xF7:
    return Size - (Extension == 0 && OnAccumulator);
  case 0xC0: // shifts and rotations
  case 0xC1:
    return Size - (Imm == 1);
  case 0xFF: // inc, dec
    return Size - (!Is64Bit && OnRegister && Extension < 2);
  case 0x63: // movsxd, which is cdqe on the accumulator
    return Size - (Rex == 0x48 && ModRM == 0xC0);
  case 0x8A: // A later pass widens a byte load to movzx.
    return Size + !OnRegister;
  case 0x88: // mov
  case 0x8B:
    return Size - HasOffsetForm;
  case 0x89: // The same pass widens a copy of 16 bits, which drops its prefix.
    return Size - (HasOffsetForm || (Is16Bit && OnRegister));
  default:
    return Size;
  }
}

namespace {
/// A direct jump that is still taken to have a one-byte displacement.
struct ShortJump {
  unsigned Block;
  unsigned Target;
  /// The bytes that a four-byte displacement would add.
  unsigned Growth;
  /// Where the jump ends, counted from the start of its block.
  uint64_t End;
};
} // namespace

/// Widens jumps until all reach their targets, as the assembler will.
static void relaxJumps(const MachineFunction &MF,
                       SmallVectorImpl<ShortJump> &Jumps, BlockSizes &Sizes) {
  // Each round can push only jumps at the very edge of their range over it, so
  // a cap costs little accuracy and keeps the time linear.
  constexpr unsigned MaxRounds = 6;
  BlockSizes Starts(Sizes.size());
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    uint64_t Offset = 0;
    for (const MachineBasicBlock &MBB : MF) {
      Offset = Starts[MBB.getNumber()] = alignTo(Offset, MBB.getAlignment());
      Offset += Sizes[MBB.getNumber()];
    }

    size_t NumShort = 0;
    for (size_t I = 0, E = Jumps.size(); I < E; ++I) {
      ShortJump Jump = Jumps[I];
      if (isInt<8>(Starts[Jump.Target] - Starts[Jump.Block] - Jump.End)) {
        Jumps[NumShort++] = Jump;
        continue;
      }
      Sizes[Jump.Block] += Jump.Growth;
      for (size_t J = I + 1; J < E && Jumps[J].Block == Jump.Block; ++J)
        Jumps[J].End += Jump.Growth;
    }
    if (NumShort == Jumps.size())
      return;
    Jumps.truncate(NumShort);
  }
}

X86Sizer::X86Sizer(const TargetMachine &TM)
    : Is64Bit(TM.getTargetTriple().isX86_64()),
      Context(TM.getTargetTriple(), TM.getMCAsmInfo(), TM.getMCRegisterInfo(),
              TM.getMCSubtargetInfo()),
      Emitter(
          TM.getTarget().createMCCodeEmitter(*TM.getMCInstrInfo(), Context)) {}

unsigned X86Sizer::instrSize(const MachineInstr &MI) {
  const MachineFunction &MF = *MI.getMF();
  const TargetSubtargetInfo &STI = MF.getSubtarget();
  if (MI.isInlineAsm())
    return STI.getInstrInfo()->getInlineAsmLength(
        MI.getOperand(0).getSymbolName(), *MF.getTarget().getMCAsmInfo(), &STI);
  if ((MI.getDesc().TSFlags & FormMask) == 0)
    return pseudoSize(STI.getInstrInfo()->getName(MI.getOpcode()));

  // __builtin_eh_return has the form of ret, with an operand that cannot be
  // encoded.
  if (MI.isReturn() && !MI.isCall() && MI.getNumExplicitOperands() > 0 &&
      MI.getOperand(0).isReg())
    return 1;

  std::optional<MCInst> Inst = lower(MI);
  if (!Inst)
    return TypicalInstrSize;
  SmallVector<char, 16> Bytes;
  SmallVector<MCFixup, 2> Fixups;
  Emitter->encodeInstruction(*Inst, Bytes, Fixups, STI);
  return finalSize(*Inst,
                   arrayRefFromStringRef(StringRef(Bytes.data(), Bytes.size())),
                   Is64Bit);
}

BlockSizes X86Sizer::measure(const MachineFunction &MF) {
  constexpr unsigned ShortJumpSize = 2;
  BlockSizes Sizes(MF.getNumBlockIDs());
  SmallVector<ShortJump, 32> Jumps;
  for (const MachineBasicBlock &MBB : MF) {
    unsigned Number = MBB.getNumber();
    uint64_t &Size = Sizes[Number];
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isMetaInstruction())
        continue;
      const MCInstrDesc &Desc = MI.getDesc();
      if (!Desc.isBranch() || MI.getNumOperands() == 0 ||
          !MI.getOperand(0).isMBB()) {
        Size += instrSize(MI);
        continue;
      }
      Size += ShortJumpSize;
      unsigned Target = MI.getOperand(0).getMBB()->getNumber();
      Jumps.push_back({Number, Target, Desc.isBarrier() ? 3U : 4U, Size});
    }
  }
  relaxJumps(MF, Jumps, Sizes);
  return Sizes;
}
