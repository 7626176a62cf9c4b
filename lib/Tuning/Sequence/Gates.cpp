//===- Gates.cpp - Make the pass managers follow a sequence ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Sequence/Gates.h"
#include "layline/Support/Eligibility.h"
#include "layline/Tuning/Sequence/Sequences.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassRegistry.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace layline;

/// Stands for every optional pass of the optimiser, and none of the back end.
static constexpr StringLiteral AllPasses = "all";

static StringRef attribute(const Function &F, StringRef Name) {
  StringRef Value = F.getFnAttribute(Name).getValueAsString();
  return Value.empty() || whyOff(F) ? "" : Value;
}

Error layline::checkSequence(const Sequence &S, PassBuilder &PB) {
  auto Parse = [&](StringRef Pipeline) {
    FunctionPassManager Unused;
    return PB.parsePassPipeline(Unused, Pipeline);
  };
  // Clang would register the back end's passes only when it runs them.
  if (!S.Skip.empty()) {
    initializeCodeGen(*PassRegistry::getPassRegistry());
    initializeScalarOpts(*PassRegistry::getPassRegistry());
  }
  auto Exists = [&](const std::string &Name) {
    // The parser would also take parameters and whole pipelines.
    return Name == AllPasses ||
           PassRegistry::getPassRegistry()->getPassInfo(Name) ||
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
        // The loop passes count on these two, and the rest is bookkeeping.
        if (Name.empty() || Name == "loop-simplify" || Name == "lcssa")
          return true;
        return none_of(split(Skip, ','), [&](StringRef Each) {
          return Each == Name || Each == AllPasses;
        });
      });
}

BackEndGate::BackEndGate(Module &M)
    : M(M), Former(M.getContext().getOptPassGate()) {
  M.getContext().setOptPassGate(*this);
}

BackEndGate::~BackEndGate() { M.getContext().setOptPassGate(Former); }

bool BackEndGate::isNeeded(const Module &M) {
  return any_of(
      M, [](const Function &F) { return F.hasFnAttribute(SkipAttribute); });
}

bool BackEndGate::shouldRunPass(StringRef Pass, StringRef Description) const {
  if (Former.isEnabled() && !Former.shouldRunPass(Pass, Description))
    return false;
  // A gate learns of the function only by this text.
  if (!Description.consume_front("function (") ||
      !Description.consume_back(")"))
    return true;
  const Function *F = M.getFunction(Description);
  return !F || !is_contained(split(attribute(*F, SkipAttribute), ','), Pass);
}

PreservedAnalyses AddedPasses::run(Function &F, FunctionAnalysisManager &FAM) {
  StringRef Pipeline = attribute(F, PassesAttribute);
  if (Pipeline.empty())
    return PreservedAnalyses::all();
  auto [It, IsNew] = Parsed.try_emplace(Pipeline.str());
  // A pipeline from the command line has had its error already.
  if (IsNew && !F.getContext().getDiagHandlerPtr()->HasErrors)
    if (Error E = PB->parsePassPipeline(It->second, Pipeline))
      F.getContext().emitError("layline: " + toString(std::move(E)));

  // A pass can be skipped in its usual places and added here.
  Attribute Skip = F.getFnAttribute(SkipAttribute);
  F.removeFnAttr(SkipAttribute);
  PreservedAnalyses Kept = It->second.run(F, FAM);
  if (Skip.isValid())
    F.addFnAttr(Skip);
  return Kept;
}
