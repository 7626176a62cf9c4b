//===- Remarks.cpp - Say what placement did, and why ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "layline/Estimate/Eligibility.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;
using Field = DiagnosticInfoOptimizationBase::Argument;

void PlacementRemarks::leftAlone(StringRef Reason) {
  MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
    return MachineOptimizationRemarkMissed(RemarkPassName, "LeftAlone",
                                           MF.getFunction().getSubprogram(),
                                           &MF.front())
           << "kept LLVM's layout of " << Field("Function", MF.getName())
           << ": " << Field("Reason", Reason);
  });
}

void PlacementRemarks::before(const BlockGraph &Graph, const Order &New,
                              const ScoreModel &Model,
                              MachineBlockFrequencyInfo &MBFI) {
  if (is_sorted(New))
    return leftAlone("no better order was found");
  const FlowGraph &Flow = Graph.flow();
  MachineOptimizationRemarkEmitter(MF, &MBFI).emit([&] {
    auto PerCall = [&](StringRef Key, double Score) {
      return Field(
          Key,
          formatv("{0:F2}", Score / MBFI.getEntryFreq().getFrequency()).str());
    };
    Order Old = identityOrder(New.size());
    return MachineOptimizationRemark(RemarkPassName, "Reordered",
                                     MF.getFunction().getSubprogram(),
                                     &MF.front())
           << "reordered " << Field("Function", MF.getName())
           << ": score per call "
           << PerCall("OldScore", score(Flow, Old, Model)) << " -> "
           << PerCall("NewScore", score(Flow, New, Model)) << ", at most "
           << PerCall("Bound", scoreUpperBound(Flow, Model));
  });
}

void PlacementRemarks::notSplit(StringRef Reason) {
  MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
    return MachineOptimizationRemarkMissed(RemarkPassName, "NotSplit",
                                           MF.getFunction().getSubprogram(),
                                           &MF.front())
           << "did not split " << Field("Function", MF.getName()) << ": "
           << Field("Reason", Reason);
  });
}

void PlacementRemarks::after() { (void)Sizer; }
