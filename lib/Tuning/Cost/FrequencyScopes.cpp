//===- FrequencyScopes.cpp - Frequencies as debug scopes ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrequencyScopes.h"
#include "layline/Report/Record.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral TableName = "layline.frequencies";

namespace {
/// What the front end said, which outlives StripDebugInfo.
struct OldLocations {
  DenseMap<const Instruction *, const DILocation *> Instructions;
  DenseMap<const Function *, const DISubprogram *> Functions;
};
} // namespace

/// Returns the turns of the innermost loop around each block, or 0.
static std::vector<double> turnsOf(const FunctionFrequencies &Function) {
  constexpr double AlmostNone = 1e-6;
  Function.F->renumberBlocks();
  auto Runs = [&](const BasicBlock *BB) {
    return Function.Frequencies[BB->getNumber()];
  };
  LoopInfo Loops{DominatorTree(*Function.F)};
  std::vector<double> Turns(Function.Frequencies.size());
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    // The front end enters a loop by an unconditional branch.
    double Entries = 0;
    for (const BasicBlock *From : predecessors(L->getHeader()))
      Entries += L->contains(From) ? 0 : Runs(From);
    for (const BasicBlock *BB : L->blocks())
      Turns[BB->getNumber()] =
          Entries > 0 ? std::max(Runs(L->getHeader()) / Entries - 1, AlmostNone)
                      : 0;
  }
  return Turns;
}

static void addScopes(const FunctionFrequencies &Function,
                      const OldLocations &Old, DIBuilder &Builder, DIFile *File,
                      NamedMDNode &Table) {
  LLVMContext &Context = Function.F->getContext();
  const DISubprogram *Real = Old.Functions.lookup(Function.F);
  if (Real)
    File = Real->getFile();
  DISubprogram *Subprogram = Builder.createFunction(
      File, "", "", File, Table.getNumOperands() + 1,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})),
      Real ? Real->getLine() : 0, DINode::FlagZero,
      DISubprogram::SPFlagDefinition);
  Function.F->setSubprogram(Subprogram);

  auto Integer = [&](uint64_t Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt64Ty(Context), Value));
  };
  auto Number = [&](double Value) {
    return ConstantAsMetadata::get(ConstantFP::get(Context, APFloat(Value)));
  };
  for (auto [BB, Frequency, MissRate, Turns] :
       zip_equal(*Function.F, Function.Frequencies, Function.MissRates,
                 turnsOf(Function))) {
    MDNode *Entry = MDNode::get(
        Context, {Integer(Function.Id), Integer(BB.getNumber()),
                  Number(Frequency), Number(MissRate), Number(Turns)});
    DILexicalBlock *Block = nullptr;
    uint16_t Column = 0;
    for (Instruction &I : BB) {
      const DILocation *Before = Old.Instructions.lookup(&I);
      if (Before)
        File = Before->getFile();
      if (!Block || Block->getFile() != File) {
        Table.addOperand(Entry);
        Block = Builder.createLexicalBlock(Subprogram, File,
                                           Table.getNumOperands(), 0);
      }
      // Start a new scope after each call, so that two inlined copies of one
      // callee are different instances.
      bool EndsScope =
          I.isTerminator() || (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
      I.setDebugLoc(DILocation::get(Context, Before ? Before->getLine() : 0,
                                    EndsScope && Before
                                        ? Before->getColumn()
                                        : FirstMadeUpColumn | ++Column,
                                    Block));
      if (EndsScope)
        Block = nullptr;
    }
  }
}

void layline::addFrequencyScopes(Module &M,
                                 ArrayRef<FunctionFrequencies> Functions) {
  OldLocations Old;
  for (const FunctionFrequencies &Function : Functions)
    for (const Instruction &I : instructions(Function.F))
      if (const DILocation *Location = I.getDebugLoc())
        Old.Instructions[&I] = Location;
  for (const Function &F : M)
    Old.Functions[&F] = F.getSubprogram();
  StripDebugInfo(M);
  M.setModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);

  DIBuilder Builder(M);
  DIFile *File = Builder.createFile(M.getSourceFileName(), "");
  // DebugInfoForProfiling makes the unroller and the vectoriser record their
  // factors in the locations.
  Builder.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C), File, "",
                            /*isOptimized=*/true, "", 0, "",
                            DICompileUnit::NoDebug, 0,
                            /*SplitDebugInlining=*/false,
                            /*DebugInfoForProfiling=*/true);
  NamedMDNode *Table = M.getOrInsertNamedMetadata(TableName);
  for (const FunctionFrequencies &Function : Functions)
    addScopes(Function, Old, Builder, File, *Table);
  Builder.finalize();
}

ScopeReader::ScopeReader(const Function &F)
    : Table(F.getParent()->getNamedMetadata(TableName)) {}

ScopeReader::Entry ScopeReader::entryAt(unsigned Line) const {
  if (!Table || Line - 1 >= Table->getNumOperands())
    return {};
  const MDNode *Node = Table->getOperand(Line - 1);
  auto Number = [&](unsigned Index) {
    return mdconst::extract<ConstantFP>(Node->getOperand(Index))
        ->getValue()
        .convertToDouble();
  };
  auto Integer = [&](unsigned Index) {
    return mdconst::extract<ConstantInt>(Node->getOperand(Index))
        ->getZExtValue();
  };
  return {Integer(0), unsigned(Integer(1)), Number(2), Number(3), Number(4)};
}

static const DILexicalBlock *scopeAt(const DILocation *Location) {
  // An instruction merged from two scopes gets their parent, the subprogram.
  return Location ? dyn_cast<DILexicalBlock>(
                        Location->getScope()->getNonLexicalBlockFileScope())
                  : nullptr;
}

std::optional<ScopeReader::Entry>
ScopeReader::entryAt(const DILocation *Location) const {
  const DILexicalBlock *Scope = scopeAt(Location);
  return Scope ? std::optional(entryAt(Scope->getLine())) : std::nullopt;
}

SourceId ScopeReader::sourceOf(const DISubprogram *Body) const {
  return Body ? entryAt(Body->getLine()).Id : 0;
}

std::optional<ScopeReader::Instance>
ScopeReader::instanceAt(const DILocation *Location) {
  // An inlined scope's frequency is its own times its call site's. Collect the
  // inlined-at chain up to the first cached link, then multiply inwards.
  SmallVector<const DILocation *, 8> Chain;
  for (; Location && !Known.contains(Location);
       Location = Location->getInlinedAt())
    Chain.push_back(Location);
  if (!Location && Chain.empty())
    return std::nullopt;
  std::optional<Instance> Here = Location ? Known[Location] : Instance{0, 1};

  for (const DILocation *Link : reverse(Chain)) {
    SourceId Id = sourceOf(Link->getScope()->getSubprogram());
    if (Here && Here->Number && InlinedCalls.insert({Here->Number, Id}).second)
      Inlined[Id] += Here->Frequency;
    const DILexicalBlock *Block = scopeAt(Link);
    if (Here && Block) {
      auto Number = Numbers.try_emplace({Here->Number, Block->getLine()},
                                        Numbers.size() + 1);
      Entry Own = entryAt(Block->getLine());
      if (!Own.Turns)
        Own.Turns = Here->Of.Turns;
      Here = {Number.first->second, Here->Frequency * Own.Frequency, Own};
    } else {
      Here.reset();
    }
    Known[Link] = Here;
  }
  return Here;
}
