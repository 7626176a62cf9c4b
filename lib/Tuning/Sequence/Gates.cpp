//===- Gates.cpp - Make the pass managers follow a sequence ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Sequence/Gates.h"
#include "layline/Host/BackEnd.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

using namespace llvm;
using namespace layline;

/// Stands for every optional pass of the optimiser, and none of the back end.
static constexpr StringLiteral AllPasses = "all";

static StringRef attribute(const Function &F, StringRef Name) {
  StringRef Value = F.getFnAttribute(Name).getValueAsString();
  return Value.empty() || whyOff(F) ? "" : Value;
}

static Error checkSequence(const Sequence &S, PassBuilder &PB) {
  auto Parse = [&](StringRef Pipeline) {
    FunctionPassManager Unused;
    return PB.parsePassPipeline(Unused, Pipeline);
  };
  auto Exists = [&](const std::string &Name) {
    // Skipping matches bare names, so refuse the parameters and pipelines that
    // the parser would accept.
    return Name == AllPasses || host::isBackEndPass(Name) ||
           (Name.find_first_of("<(,") == std::string::npos &&
            (!errorToBool(Parse(Name)) ||
             !errorToBool(Parse("loop-mssa(" + Name + ")"))));
  };
  for (const std::string &Name : S.Skip)
    if (!Exists(Name))
      return createStringError("cannot skip '" + Name +
                               "': no such pass works on functions or loops");
  return S.Passes.empty() ? Error::success() : Parse(S.Passes);
}

Error layline::checkSequences(const Sequence &S, const Module &M,
                              PassBuilder &PB) {
  std::set<StringRef> Listed;
  for (const Function &F : M)
    if (StringRef Skip = attribute(F, SkipAttribute); !Skip.empty())
      for (StringRef Name : split(Skip, ','))
        Listed.insert(Name);
  Sequence All = S;
  All.Skip.insert(All.Skip.end(), Listed.begin(), Listed.end());
  return checkSequence(All, PB);
}

Error layline::checkSkipped(const Sequence &S, const Module &M) {
  std::string List = join(S.Skip, ",");
  if (List.empty() || any_of(M, [&](const Function &F) {
        return F.getFnAttribute(SkipAttribute).getValueAsString() == List;
      }))
    return Error::success();
  PassBuilder PB;
  return checkSequence({S.Skip, ""}, PB);
}

Expected<SequenceTable> layline::readTable(StringRef Path, PassBuilder &PB) {
  if (Path.empty())
    return SequenceTable::parse(SequenceTable::builtIn());
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Expected<SequenceTable> Table = SequenceTable::parse((*Buffer)->getBuffer());
  if (!Table)
    return createFileError(Path, Table.takeError());
  for (const auto &[Name, Each] : Table->Sequences)
    if (Error E = checkSequence(Each, PB))
      return createFileError(Path, std::move(E));
  return Table;
}

void layline::registerSkipping(PassInstrumentationCallbacks &Callbacks) {
  Callbacks.registerShouldRunOptionalPassCallback(
      [&](StringRef Class, const Any &IR) {
        StringRef Skip;
        if (const auto *F = any_cast<const Function *>(&IR))
          Skip = attribute(**F, SkipAttribute);
        else if (const auto *L = any_cast<const Loop *>(&IR))
          Skip = attribute(*(*L)->getHeader()->getParent(), SkipAttribute);
        if (Skip.empty())
          return true;
        StringRef Name = Callbacks.getPassNameForClassName(Class);
        // Loop passes need these two forms. Passes without a name are adaptors
        // and the like, whose contents are asked about separately.
        if (Name.empty() || Name == "loop-simplify" || Name == "lcssa")
          return true;
        return none_of(split(Skip, ','), [&](StringRef Each) {
          return Each == Name || Each == AllPasses;
        });
      });
}

PreservedAnalyses SequenceChooser::run(Function &F,
                                       FunctionAnalysisManager &FAM) {
  if (Table)
    Table->apply(F, FAM.getResult<LoopAnalysis>(F), KeepEffort);
  return PreservedAnalyses::all();
}

PreservedAnalyses AddedPasses::run(Function &F, FunctionAnalysisManager &FAM) {
  StringRef Pipeline = attribute(F, PassesAttribute);
  if (Pipeline.empty())
    return PreservedAnalyses::all();
  auto [It, IsNew] = Parsed.try_emplace(Pipeline.str());
  if (IsNew)
    reportFirstError(*F.getParent(),
                     PB->parsePassPipeline(It->second, Pipeline));

  // Lift the skip list meanwhile: a pass may be skipped in its usual places and
  // added here.
  Attribute Skip = F.getFnAttribute(SkipAttribute);
  F.removeFnAttr(SkipAttribute);
  PreservedAnalyses Kept = It->second.run(F, FAM);
  if (Skip.isValid())
    F.addFnAttr(Skip);
  return Kept;
}
