//===- Calls.cpp - Training examples of calls -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reports.h"
#include "layline/Estimate/Frequency/CallFeatures.h"
#include "layline/Estimate/Frequency/CallHeat.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/CodeSize.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace layline;

static EstimatorKind learned(const Function &) {
  return EstimatorKind::Learned;
}

/// A function that several files define is in the program only once.
static json::Value describe(const Function &F, const Counters &Counts,
                            json::Array Calls) {
  uint64_t Executed = 0;
  for (const BasicBlock &BB : F)
    Executed += Counts.of(BB) * codeSize(BB);
  return json::Object{{"symbol", F.hasLocalLinkage() ? "" : F.getName()},
                      {"size", codeSize(F)},
                      {"executed", Executed},
                      {"calls", std::move(Calls)}};
}

void layline::printCalls(Module &M, const Counters &Counts, raw_ostream &OS) {
  Frequencies Estimate(M, learned);
  DenseMap<const Function *, json::Array> Calls;
  auto Add = [&](CallBase &Call, const CallFeatures &Features) {
    const Function *Callee = Call.getCalledFunction();
    Calls[Call.getCaller()].push_back(
        json::Object{{"count", Counts.of(*Call.getParent())},
                     {"runs", Estimate.runs(Call)},
                     {"size", Callee ? codeSize(*Callee) : 0},
                     {"features", json::Array(Features.toBytes())}});
  };
  observeCalls(M, Estimate, [](const CallBase &) { return true; }, Add);
  json::Array Functions, Types;
  for (const Function &F : M)
    if (!F.isDeclarationForLinker())
      Functions.push_back(describe(F, Counts, std::move(Calls[&F])));
#define FEATURE(Group, Type, Name) Types.push_back(#Type);
#include "layline/Estimate/Frequency/CallFeatures.def"
  OS << json::Value(json::Object{{"signature", callFeatureSignature()},
                                 {"types", std::move(Types)},
                                 {"functions", std::move(Functions)}})
     << '\n';
}
