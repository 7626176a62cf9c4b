//===- StateMachine.cpp - Jump straight to the next state -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An arm of a state machine mostly sets the next state to a constant. It need
// not then go round the loop and dispatch on that:
//
//   for (; *P; ++P)                  Gap:  if (*P == '"') {
//     switch (State) {                       if (*++P) goto Text;
//     case Gap:             ==>            } else {
//       if (*P == '"')                       if (*++P) goto Gap;
//         State = Text;                    }
//
// Each block between such an arm and the switch gets a copy for each state. A
// copy does what its original does, and is reached only with that state in the
// phi that it is made for. So the copy of the switch can be a jump.
//
// LLVM's DFAJumpThreading has the same aim. It gives up on a machine of more
// than seven states, and on most selects that choose a state.
//
//===----------------------------------------------------------------------===//

#include "LoopCopy.h"
#include "layline/Support/CodeSize.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace layline;

/// The most instructions to copy, for each state and in all.
static constexpr unsigned MaxForState = 30, MaxCopied = 600;
static constexpr StringLiteral TooMuchCode =
    "too much code lies between the states";

namespace {
/// A block, when it is known what one of the phis that carry the state holds.
using Place = std::tuple<BasicBlock *, PHINode *, ConstantInt *>;

class Machine {
public:
  /// Returns nothing unless \p L dispatches on a state that it mostly sets to
  /// constants.
  static std::optional<Machine> find(Loop &L);

  /// Returns an estimate of the instructions that thread() adds.
  Expected<unsigned> cost() const;
  /// Gives each constant that a select chooses an edge of its own.
  void unfoldSelects();
  Error thread();

private:
  Machine(Loop &L, SwitchInst &Dispatch)
      : Blocks(L.block_begin(), L.block_end()), Dispatch(&Dispatch) {}

  bool trace();
  std::optional<Place> follow(const Place &From, BasicBlock *To) const;
  SmallVector<BasicBlock *, 4> successorsOf(const Place &P) const;

  SmallSetVector<BasicBlock *, 16> Blocks;
  SwitchInst *Dispatch;
  /// The phis and selects through which the state comes to the switch.
  SmallSetVector<Instruction *, 16> Carriers;
  SmallSetVector<ConstantInt *, 8> States;
};
} // namespace

/// InstCombine makes a choice between near numbers from a zext and a sum.
/// Returns what \p V is if the one condition that it depends on is \p Truth.
static Constant *valueIf(Value *V, bool Truth, Value *&Condition,
                         unsigned Depth = 0) {
  if (auto *Known = dyn_cast<ConstantInt>(V))
    return Known;
  if (V->getType()->isIntegerTy(1)) {
    if (Condition && Condition != V)
      return nullptr;
    Condition = V;
    return ConstantInt::getBool(V->getType(), Truth);
  }
  if (!isa<BinaryOperator, CastInst>(V) || Depth == 3)
    return nullptr;
  auto *I = cast<Instruction>(V);
  SmallVector<Constant *, 2> Operands;
  for (Value *Operand : I->operand_values())
    if (!Operands.emplace_back(valueIf(Operand, Truth, Condition, Depth + 1)))
      return nullptr;
  return dyn_cast_or_null<ConstantInt>(
      ConstantFoldInstOperands(I, Operands, I->getDataLayout()));
}

/// Returns the condition and the two values of \p I, if it is a choice.
static std::optional<std::array<Value *, 3>> asChoice(Instruction &I) {
  if (isa<SelectInst>(I))
    return std::array{I.getOperand(0), I.getOperand(1), I.getOperand(2)};
  Value *Condition = nullptr;
  Value *Then = valueIf(&I, true, Condition),
        *Else = valueIf(&I, false, Condition);
  if (!Then || !Else || !Condition || Condition == &I)
    return std::nullopt;
  return std::array{Condition, Then, Else};
}

bool Machine::trace() {
  Carriers.clear();
  unsigned Constants = 0, Others = 0;
  auto Visit = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (auto *State = dyn_cast<ConstantInt>(V)) {
      ++Constants;
      States.insert(State);
    } else if (I && Blocks.contains(I->getParent())) {
      // What comes through another phi of the header is a turn too old.
      if (isa<PHINode>(I) ? I->getParent() != Blocks.front() ||
                                I == Dispatch->getCondition()
                          : asChoice(*I).has_value())
        Carriers.insert(I);
      else
        ++Others;
    }
  };
  Visit(Dispatch->getCondition());
  for (size_t I = 0; I < Carriers.size(); ++I)
    if (auto Choice =
            isa<PHINode>(Carriers[I]) ? std::nullopt : asChoice(*Carriers[I]))
      for_each(drop_begin(*Choice), Visit);
    else
      for_each(Carriers[I]->operand_values(), Visit);
  return States.size() >= 2 && Constants > 2 * Others;
}

std::optional<Machine> Machine::find(Loop &L) {
  for (BasicBlock *BB : L.blocks())
    if (auto *Switch = dyn_cast<SwitchInst>(BB->getTerminator()))
      if (auto *State = dyn_cast<PHINode>(Switch->getCondition());
          State && State->getParent() == L.getHeader() && !hasPragma(L))
        if (Machine M(L, *Switch); M.trace())
          return M;
  return std::nullopt;
}

static bool mayThread(const BasicBlock &BB) {
  // The copies would have to have scopes of their own.
  return canCopy(BB) && none_of(BB, IsaPred<NoAliasScopeDeclInst>);
}

Expected<unsigned> Machine::cost() const {
  // Each state gets a copy of what lies between the last arm and the switch.
  BasicBlock *Header = Blocks.front();
  SmallSetVector<BasicBlock *, 8> Shared;
  Shared.insert(Dispatch->getParent());
  for (size_t I = 0; I < Shared.size(); ++I)
    if (Shared[I] != Header)
      Shared.insert_range(predecessors(Shared[I]));
  for (Value *Next : cast<PHINode>(Dispatch->getCondition())->incoming_values())
    if (auto *Phi = dyn_cast<PHINode>(Next); Phi && Carriers.contains(Phi))
      Shared.insert(Phi->getParent());
  unsigned Size = 0;
  for (const BasicBlock *BB : Shared) {
    if (!mayThread(*BB))
      return createStringError("the code between the states cannot be copied");
    Size += codeSize(*BB);
  }
  Size -= codeSize(*Dispatch) - 1;
  if (Size > MaxForState || Size * States.size() > MaxCopied)
    return createStringError(TooMuchCode);
  return Size * States.size();
}

void Machine::unfoldSelects() {
  for (Instruction *I : Carriers) {
    auto Choice = isa<PHINode>(I) ? std::nullopt : asChoice(*I);
    if (!Choice)
      continue;
    auto [Condition, Then, Else] = *Choice;
    IRBuilder<> B(I);
    BasicBlock *Before = I->getParent();
    // To select on poison is allowed, and to branch on it is not.
    Instruction *Taken = SplitBlockAndInsertIfThen(
        B.CreateFreeze(Condition), I->getIterator(), /*Unreachable=*/false,
        I->getMetadata(LLVMContext::MD_prof));
    Blocks.insert(Taken->getParent());
    Blocks.insert(I->getParent());
    B.SetInsertPoint(I);
    PHINode *Phi = B.CreatePHI(I->getType(), 2);
    Phi->addIncoming(Then, Taken->getParent());
    Phi->addIncoming(Else, Before);
    I->replaceAllUsesWith(Phi);
    I->eraseFromParent();
  }
  trace();
}

/// Returns where the edge to \p To leads, if the state is known there. \p From
/// has no phi if it is not known before.
std::optional<Place> Machine::follow(const Place &From, BasicBlock *To) const {
  auto [BB, Holder, State] = From;
  if (!Blocks.contains(To) || !mayThread(*To))
    return std::nullopt;
  // What the switch has used is of no more interest.
  if (BB == Dispatch->getParent())
    Holder = nullptr;
  // No other phi would turn a copy of the switch into a jump.
  auto Serves = [&](const PHINode *Phi) {
    return Phi == Dispatch->getCondition() ||
           (To != Blocks.front() && To != Dispatch->getParent());
  };
  for (PHINode &Phi : To->phis())
    if (Carriers.contains(&Phi) && Serves(&Phi)) {
      Value *Incoming = Phi.getIncomingValueForBlock(BB);
      auto *Known =
          Incoming == Holder ? State : dyn_cast<ConstantInt>(Incoming);
      if (Known)
        return Place{To, &Phi, Known};
    }
  // The holder must not be given a new value on the way.
  if (Holder && Holder->getParent() != To && Serves(Holder))
    return Place{To, Holder, State};
  return std::nullopt;
}

SmallVector<BasicBlock *, 4> Machine::successorsOf(const Place &P) const {
  auto [BB, Holder, State] = P;
  if (BB == Dispatch->getParent() && Holder == Dispatch->getCondition())
    return {Dispatch->findCaseValue(State)->getCaseSuccessor()};
  return to_vector<4>(successors(BB));
}

/// Gives each use of a value of \p Original the copy that reaches it.
static void repairUses(BasicBlock &Original,
                       ArrayRef<std::unique_ptr<ValueToValueMapTy>> Copies) {
  for (Instruction &I : Original) {
    // The repair of another block may have added phis.
    if (I.getType()->isVoidTy() || !Copies.front()->count(&I))
      continue;
    SmallVector<Use *, 8> Uses;
    for (Use &U : I.uses())
      if (auto *User = cast<Instruction>(U.getUser());
          isa<PHINode>(User) || User->getParent() != &Original)
        Uses.push_back(&U);
    SSAUpdater Updater;
    Updater.Initialize(I.getType(), I.getName());
    Updater.AddAvailableValue(&Original, &I);
    for (const auto &Map : Copies) {
      auto *Copy = cast<Instruction>(Map->lookup(&I));
      Updater.AddAvailableValue(Copy->getParent(), Copy);
    }
    for (Use *U : Uses)
      Updater.RewriteUse(*U);
    Updater.UpdateDebugValues(&I);
  }
}

Error Machine::thread() {
  // The blocks themselves come first, as places where nothing is known.
  MapVector<Place, BasicBlock *> Places;
  for (BasicBlock *BB : Blocks)
    Places[{BB, nullptr, nullptr}] = BB;
  for (BasicBlock *BB : predecessors(Blocks.front()))
    Places[{BB, nullptr, nullptr}] = BB;
  size_t NumOriginals = Places.size();
  unsigned Size = 0;
  for (size_t I = 0; I < Places.size(); ++I) {
    Place From = Places.begin()[I].first;
    if (!isa<BranchInst, SwitchInst>(std::get<0>(From)->getTerminator()))
      continue;
    for (BasicBlock *To : successorsOf(From))
      if (auto Next = follow(From, To);
          Next && Places.insert({*Next, nullptr}).second)
        Size += 1 + codeSize(*To) -
                (To == Dispatch->getParent() ? codeSize(*Dispatch) : 0);
    if (Size > 2 * std::min<size_t>(MaxCopied, MaxForState * States.size()))
      return createStringError(TooMuchCode);
  }

  MapVector<BasicBlock *, SmallVector<std::unique_ptr<ValueToValueMapTy>, 4>>
      Copies;
  for (auto &[Where, Copy] : drop_begin(Places, NumOriginals)) {
    BasicBlock *BB = std::get<0>(Where);
    auto &Map = *Copies[BB].emplace_back(std::make_unique<ValueToValueMapTy>());
    Copy = CloneBasicBlock(BB, Map, ".state", BB->getParent());
    Copy->moveAfter(BB);
    for (Instruction &I : make_range(Copy->getFirstNonPHIIt(), Copy->end())) {
      RemapFlags Flags = RF_NoModuleLevelChanges | RF_IgnoreMissingLocals;
      RemapInstruction(&I, Map, Flags);
      RemapDbgRecordRange(BB->getModule(), I.getDbgRecordRange(), Map, Flags);
    }
  }

  // Each phi gets an entry for each new edge, before it loses any.
  SmallVector<std::tuple<BasicBlock *, unsigned, BasicBlock *>, 32> Edges;
  SmallSetVector<BasicBlock *, 32> Targets;
  for (auto &[Where, From] : Places) {
    BasicBlock *BB = std::get<0>(Where);
    if (!isa<BranchInst, SwitchInst>(BB->getTerminator()))
      continue;
    SmallVector<BasicBlock *, 4> Successors = successorsOf(Where);
    if (Successors.size() != succ_size(BB))
      ReplaceInstWithInst(From->getTerminator(),
                          BranchInst::Create(Successors[0]));
    for (auto [Index, To] : enumerate(Successors)) {
      std::optional<Place> Next = follow(Where, To);
      BasicBlock *Target = Next ? Places.lookup(*Next) : To;
      Edges.emplace_back(From, Index, Target);
      Targets.insert(To);
      Targets.insert(Target);
      if (From != BB)
        for (auto [Old, New] : zip(To->phis(), Target->phis()))
          New.addIncoming(Old.getIncomingValueForBlock(BB), From);
    }
  }
  for (auto [From, Index, Target] : Edges)
    From->getTerminator()->setSuccessor(Index, Target);
  for (BasicBlock *BB : Targets)
    for (PHINode &Phi : BB->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) {
            return !is_contained(successors(Phi.getIncomingBlock(I)), BB);
          },
          /*DeletePHIIfEmpty=*/false);
  for (auto &[BB, Maps] : Copies)
    repairUses(*BB, Maps);
  return Error::success();
}

static Expected<LoopPlan> plan(Loop &L, FunctionAnalysisManager &) {
  std::optional<Machine> Found = Machine::find(L);
  if (!Found)
    return LoopPlan();
  Expected<unsigned> Cost = Found->cost();
  if (!Cost)
    return Cost.takeError();
  return LoopPlan{*Cost, [M = *Found]() mutable -> Expected<BasicBlock *> {
                    M.unfoldSelects();
                    if (Error Failure = M.thread())
                      return Failure;
                    return nullptr;
                  }};
}

const LoopTransform layline::StateMachine = {
    "made each state jump straight to the next in", "thread the states of",
    plan};
