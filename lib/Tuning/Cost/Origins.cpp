//===- Origins.cpp - Machine code by its source ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrequencyScopes.h"
#include "MachineAnalysis.h"
#include "layline/CodeGen/Alignment.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace layline;

SmallVector<JumpRecord, 2> layline::takenJumps(const MachineBasicBlock &MBB,
                                               const BlockFlow &Flow) {
  SmallVector<JumpRecord, 2> Jumps;
  // It is the unwinder that goes to a landing pad.
  for (auto [To, Runs] : zip(MBB.successors(), Flow.Edges))
    if (!To->isEHPad() && !MBB.isLayoutSuccessor(To))
      Jumps.push_back({To->getNumber(), Runs});
  return Jumps;
}

/// Returns true if \p MI is the call by which the inlined early exit of a
/// function hands over to the whole of it. Only that call is in no block's
/// scope.
static bool isFallBack(const MachineInstr &MI) {
  const DILocation *At = MI.getDebugLoc();
  return MI.isCall() && At && At->getInlinedAt() &&
         any_of(MI.explicit_operands(), [&](const MachineOperand &MO) {
           const auto *F =
               MO.isGlobal() ? dyn_cast<Function>(MO.getGlobal()) : nullptr;
           return F && F->getSubprogram() == At->getScope();
         });
}

std::vector<InlinedPart> layline::findInlinedParts(const MachineFunction &MF,
                                                   ArrayRef<BlockFlow> Flow,
                                                   ScopeReader &Scopes) {
  DenseMap<SourceId, InlinedPart> Parts;
  DenseSet<unsigned> ExitSites;
  for (const MachineBasicBlock &MBB : MF) {
    const BlockFlow &Own = Flow[MBB.getNumber()];
    // An instruction without a scope goes with the one before it.
    SourceId Id = 0;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isMetaInstruction() || MI.isBundle())
        continue;
      const DILocation *At = MI.getDebugLoc();
      if (auto Scope = Scopes.instanceAt(At))
        Id = At->getInlinedAt() ? Scope->Of.Id : 0;
      Parts[Id].Instructions += Own.Runs;
      if (auto Site = isFallBack(MI) ? Scopes.instanceAt(At->getInlinedAt())
                                     : std::nullopt) {
        InlinedPart &Callee =
            Parts[Scopes.sourceOf(At->getScope()->getSubprogram())];
        double Entered =
            ExitSites.insert(Site->Number).second ? Site->Frequency : 0;
        Callee.Runs -= Entered;
        Callee.EarlyReturns += Entered - Own.Runs;
      }
    }
    for (const JumpRecord &Jump : takenJumps(MBB, Own))
      Parts[Id].Jumps += Jump.Taken;
  }
  std::vector<InlinedPart> Result;
  for (auto [Id, Runs] : Scopes.inlined()) {
    InlinedPart &Part = Result.emplace_back(Parts.lookup(Id));
    Part.Source = Id;
    Part.Runs = std::max(Part.Runs + Runs, 0.0);
    Part.EarlyReturns = std::max(Part.EarlyReturns, 0.0);
  }
  return Result;
}

/// Returns the line of the function's own source that \p MI is for, or 0.
/// Inlined code belongs to the line of its call.
static unsigned ownLine(const MachineInstr &MI) {
  const DISubprogram *Source = MI.getMF()->getFunction().getSubprogram();
  const DILocation *At = MI.getDebugLoc();
  if (!At || !Source)
    return 0;
  while (At->getInlinedAt())
    At = At->getInlinedAt();
  return At->getFile() == Source->getFile() ? At->getLine() : 0;
}

std::vector<BlockRecord> layline::recordBlocks(const MachineFunction &MF,
                                               const BlockSizes &Sizes,
                                               ArrayRef<BlockFlow> Flow,
                                               ScopeReader &Scopes) {
  std::vector<unsigned> Positions(MF.getNumBlockIDs());
  for (auto [Position, MBB] : enumerate(MF))
    Positions[MBB.getNumber()] = Position;
  std::vector<BlockRecord> Blocks;
  uint64_t Offset = 0;
  for (const MachineBasicBlock &MBB : MF) {
    BlockRecord &Block = Blocks.emplace_back();
    Block.Offset = Offset + paddingBefore(MBB, Offset);
    Block.Size = Sizes[MBB.getNumber()];
    Block.Runs = Flow[MBB.getNumber()].Runs;
    Offset = Block.Offset + Block.Size;
    for (auto [To, Taken] : takenJumps(MBB, Flow[MBB.getNumber()]))
      Block.Jumps.push_back({Positions[To], Taken});
    for (const MachineInstr &MI : MBB) {
      if (MI.isMetaInstruction())
        continue;
      if (unsigned Line = ownLine(MI); Line && !is_contained(Block.Lines, Line))
        Block.Lines.push_back(Line);
      // A jump borrows the location of a neighbour.
      if (auto Scope = Scopes.instanceAt(MI.getDebugLoc());
          Scope && !(Block.Origin && MI.isUnconditionalBranch()))
        Block.Origin = originOf(Scope->Of.Id, Scope->Of.Block);
    }
  }
  return Blocks;
}
