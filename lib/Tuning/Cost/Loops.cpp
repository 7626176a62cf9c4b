//===- Loops.cpp - What the loops of final machine code waste -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MachineAnalysis.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Reasons.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace layline;

static SourceLine lineOf(const DebugLoc &Location) {
  // A location without a scope of its own was merged from others, or made up
  // for a whole function, and its line is not one of the source.
  if (!Location || !Location.getLine() ||
      isa<DISubprogram>(Location->getScope()->getNonLexicalBlockFileScope()))
    return {};
  return {Location->getFilename().str(), Location.getLine()};
}

static SourceLine firstLine(const MachineBasicBlock &MBB) {
  for (const MachineInstr &MI : MBB)
    if (SourceLine Line = lineOf(MI.getDebugLoc()); Line.Line)
      return Line;
  return {};
}

/// Returns true if \p MI divides, or calls the library to.
static bool isDivision(const MachineInstr &MI) {
  auto IsHelper = [](const MachineOperand &MO) {
    StringRef Name = MO.isSymbol() ? MO.getSymbolName() : "";
    return Name.starts_with("__") &&
           (Name.contains("div") || Name.contains("mod"));
  };
  return hasOpcodePrefix(MI, {"DIV", "IDIV", "VDIV", "SDIV", "UDIV", "FDIV"}) ||
         (MI.isCall(MachineInstr::IgnoreBundle) &&
          any_of(MI.operands(), IsHelper));
}

/// A machine instruction does not tell which one of the IR it was made from.
static StringRef whyDivides(const MachineBasicBlock &MBB) {
  if (const BasicBlock *BB = MBB.getBasicBlock())
    for (const Instruction &I : *BB) {
      if (StringRef Reason = whyLeft(I); I.isIntDivRem() && !Reason.empty())
        return Reason;
      if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
        return "its divisor is not a constant";
      if (I.getOpcode() == Instruction::FDiv)
        return "a product would be rounded differently";
    }
  return "the back end has found no cheaper form";
}

/// Returns the object and the offset, which stay the same when CodeGenPrepare
/// makes an address anew.
static std::pair<const Value *, int64_t> placeOf(const Value *Address,
                                                 const DataLayout &DL) {
  int64_t Offset = 0;
  Address = GetPointerBaseWithConstantOffset(Address, Offset, DL);
  return {Address, Offset};
}

/// Returns the runs of the block that runs most, or of the branch that does,
/// over all of its copies.
static double iterationsOf(ArrayRef<const MachineBasicBlock *> Blocks,
                           ArrayRef<BlockFlow> Flow) {
  DenseMap<const DILocation *, double> Sums;
  double Most = 0;
  for (const MachineBasicBlock *MBB : Blocks) {
    double Runs = Flow[MBB->getNumber()].Runs;
    Most = std::max(Most, Runs);
    SmallPtrSet<const DILocation *, 16> Seen;
    for (const MachineInstr &MI : *MBB)
      if (const DILocation *At = MI.getDebugLoc(); At && At->getLine() &&
                                                   MI.isConditionalBranch() &&
                                                   Seen.insert(At).second)
        Most = std::max(Most, Sums[At] += Runs);
  }
  return Most;
}

/// Returns what keeps an access in \p L that no transform of ours has looked
/// at.
static StringRef whyNotHoisted(const Loop &L) {
  bool Stores = false;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if (isRealCall(I) && I.mayWriteToMemory())
        return "a call in the loop may use it";
      Stores |= isa<StoreInst>(I);
    }
  return Stores ? "another access might alias it"
                : "not every turn reads it, or no register is free for it";
}

namespace {
class LoopAudit {
public:
  LoopAudit(const Loop &L, const LoopInfo &Loops, double Iterations);

  void inspect(const MachineBasicBlock &MBB, const BlockFlow &Flow);
  std::vector<Waste> take();

private:
  bool isInvariant(const Value *Address, unsigned Depth = 0) const;
  void inspectAccess(const MachineMemOperand &Access,
                     const MachineFrameInfo &Frame, double Runs);
  void record(StringRef Kind, double Runs, StringRef Reason,
              StringRef Symbol = "") {
    Waste &W = Found[{Kind, Here.File, Here.Line, Symbol}];
    W = {Kind.str(), Here, Symbol.str(), W.PerIteration + Runs / Iterations,
         W.Reason.empty() ? Reason.str() : W.Reason};
  }

  const Loop &L;
  const LoopInfo &Loops;
  double Iterations;
  /// Why the accesses to each place stay in the loop.
  DenseMap<std::pair<const Value *, int64_t>, StringRef> Reasons;
  /// Why the others stay.
  StringRef UsualReason;
  const DataLayout &DL;
  /// The last line seen. Spills have no line of their own, and get this one.
  SourceLine Here;
  bool HasSeenLoopBranch = false;
  std::map<std::tuple<StringRef, std::string, int64_t, StringRef>, Waste> Found;
};
} // namespace

LoopAudit::LoopAudit(const Loop &L, const LoopInfo &Loops, double Iterations)
    : L(L), Loops(Loops), Iterations(Iterations), UsualReason(whyNotHoisted(L)),
      DL(L.getHeader()->getDataLayout()) {
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if (const Value *Address = getLoadStorePointerOperand(&I);
          Address && !whyLeft(I).empty())
        Reasons.try_emplace(placeOf(Address, DL), whyLeft(I));
}

bool LoopAudit::isInvariant(const Value *Address, unsigned Depth) const {
  const auto *I = dyn_cast<Instruction>(Address);
  if (!I || !L.contains(I))
    return true;
  // CodeGenPrepare sinks address arithmetic into the blocks that use it, so an
  // invariant address may be computed inside the loop.
  return Depth < 4 && isa<GetElementPtrInst, CastInst>(I) &&
         all_of(
             I->operand_values(),
             [&](const Value *V) { return isInvariant(V, Depth + 1); });
}

void LoopAudit::inspectAccess(const MachineMemOperand &Access,
                              const MachineFrameInfo &Frame, double Runs) {
  if (const auto *Slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(
          Access.getPseudoValue());
      Slot && Frame.isSpillSlotObjectIndex(Slot->getFrameIndex()))
    return record(Access.isStore() ? Spill : Reload, Runs,
                  "no register is free for it");
  const Value *Address = Access.getValue();
  if (!Address || Access.isVolatile() || Access.isAtomic() ||
      !isInvariant(Address))
    return;
  const auto *Global =
      dyn_cast<GlobalValue>(Address->stripInBoundsConstantOffsets());
  record(Access.isStore() ? InvariantStore : InvariantLoad, Runs,
         Reasons.lookup_or(placeOf(Address, DL), UsualReason),
         Global ? Global->getName() : "");
}

void LoopAudit::inspect(const MachineBasicBlock &MBB, const BlockFlow &Flow) {
  // A block of nothing but spills or jumps takes the line of a neighbour.
  Here = firstLine(MBB);
  for (const MachineBasicBlock *Near : concat<const MachineBasicBlock *const>(
           MBB.successors(), MBB.predecessors()))
    if (!Here.Line)
      Here = firstLine(*Near);
  if (!Here.Line)
    Here = lineOf(L.getStartLoc());
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.isBundle())
      continue;
    if (SourceLine Line = lineOf(MI.getDebugLoc()); Line.Line)
      Here = std::move(Line);
    for (const MachineMemOperand *Access : MI.memoperands())
      inspectAccess(*Access, MBB.getParent()->getFrameInfo(), Flow.Runs);
    if (isDivision(MI))
      record(Division, Flow.Runs, whyDivides(MBB));
  }

  constexpr double NearlyAlways = 0.75;
  for (auto [Succ, Runs] : zip(MBB.successors(), Flow.Edges)) {
    if (!L.contains(loopOf(*Succ, Loops)) || MBB.isLayoutSuccessor(Succ) ||
        Runs < NearlyAlways * Iterations)
      continue;
    // Every loop needs one taken branch. It is no waste if it is conditional,
    // since it then serves as the exit test too.
    if (Flow.Edges.size() == 1 || std::exchange(HasSeenLoopBranch, true))
      record(Jump, Runs, "another path has the fall-through");
  }
}

std::vector<Waste> LoopAudit::take() {
  std::vector<Waste> Wasted;
  append_range(Wasted, make_second_range(Found));
  auto Rank = [](const Waste &W) {
    return std::tuple(-W.PerIteration, W.At.Line, StringRef(W.At.File),
                      StringRef(W.Kind), StringRef(W.Symbol));
  };
  sort(Wasted,
       [&](const Waste &A, const Waste &B) { return Rank(A) < Rank(B); });
  return Wasted;
}

std::vector<LoopCost> layline::auditLoops(const MachineFunction &MF,
                                          const LoopInfo &Loops,
                                          ArrayRef<BlockFlow> Flow,
                                          ArrayRef<Terms> Costs) {
  MapVector<const Loop *, SmallVector<const MachineBasicBlock *>> Members;
  for (const MachineBasicBlock &MBB : MF)
    if (const Loop *L = loopOf(MBB, Loops); L && Flow[MBB.getNumber()].Runs > 0)
      Members[L].push_back(&MBB);

  std::vector<LoopCost> Result;
  for (const auto &[L, Blocks] : Members) {
    LoopCost &Cost = Result.emplace_back();
    Cost.Iterations = iterationsOf(Blocks, Flow);
    LoopAudit Audit(*L, Loops, Cost.Iterations);
    for (const MachineBasicBlock *MBB : Blocks) {
      if (!Cost.At.Line || MBB->getBasicBlock() == L->getHeader())
        if (SourceLine At = firstLine(*MBB); At.Line)
          Cost.At = At;
      Cost.Own.add(Costs[MBB->getNumber()]);
      Audit.inspect(*MBB, Flow[MBB->getNumber()]);
    }
    Cost.Wasted = Audit.take();
  }
  return Result;
}
