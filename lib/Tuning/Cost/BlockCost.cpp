//===- BlockCost.cpp - The cost of straight-line code ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BlockCost.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace layline;

/// No flag of an instruction says what it computes.
static bool isNamed(const MachineInstr &MI, ArrayRef<StringRef> Prefixes) {
  StringRef Name =
      MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

bool layline::isDivision(const MachineInstr &MI) {
  auto IsHelper = [](const MachineOperand &MO) {
    StringRef Name = MO.isSymbol() ? MO.getSymbolName() : "";
    return Name.starts_with("__") &&
           (Name.contains("div") || Name.contains("mod"));
  };
  return isNamed(MI, {"DIV", "IDIV", "VDIV", "SDIV", "UDIV", "FDIV"}) ||
         (MI.isCall(MachineInstr::IgnoreBundle) &&
          any_of(MI.operands(), IsHelper));
}

BlockCoster::BlockCoster(const MachineFunction &MF) {
  Model.init(&MF.getSubtarget());
}

double BlockCoster::cyclesOf(const MachineInstr &MI) const {
  if (Model.hasInstrSchedModel()) {
    const MCSchedClassDesc *Class = Model.resolveSchedClass(&MI);
    return Class->isValid() ? MCSchedModel::getReciprocalThroughput(
                                  *Model.getSubtargetInfo(), *Class)
                            : 1;
  }
  if (Model.hasInstrItineraries())
    return Model.computeInstrLatency(&MI);
  // LLVM has no model of SPARC V9. These are near an UltraSPARC III's.
  constexpr double Divide = 70, FloatDivide = 20, Multiply = 6;
  return isNamed(MI, {"SDIV", "UDIV"})           ? Divide
         : isNamed(MI, {"FDIV", "FSQRT"})        ? FloatDivide
         : isNamed(MI, {"MULX", "SMUL", "UMUL"}) ? Multiply
                                                 : 1;
}

Terms BlockCoster::costOf(const MachineBasicBlock &MBB) const {
  constexpr auto Alone = MachineInstr::IgnoreBundle;
  Terms Sum;
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.isMetaInstruction() || MI.isBundle())
      continue;
    Sum[Term::Instructions] += 1;
    Sum[Term::Cycles] += cyclesOf(MI);
    Sum[Term::Memory] += MI.mayLoad(Alone) + MI.mayStore(Alone);
    Sum[Term::Jumps] += MI.isCall(Alone) || MI.isReturn(Alone);
  }
  return Sum;
}
