//===- CodeLayout.h - A drop-in for LLVM's ExtTSP layout ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODELAYOUT_H
#define LAYLINE_CODELAYOUT_H

#include "layline/Layout/FlowGraph.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Transforms/Utils/CodeLayout.h"
#include <cstdint>
#include <vector>

namespace layline {

/// Replaces llvm::codelayout::computeExtTspLayout: returns an order, with node
/// 0 first, that aims at the highest llvm::codelayout::calcExtTspScore. That
/// score depends on no node count, so only the length of \p NodeCounts matters.
/// Input that makeFlowGraph rejects is a fatal error. Call it by its qualified
/// name: argument-dependent lookup also finds LLVM's.
std::vector<uint64_t>
computeExtTspLayout(llvm::ArrayRef<uint64_t> NodeSizes,
                    llvm::ArrayRef<uint64_t> NodeCounts,
                    llvm::ArrayRef<llvm::codelayout::EdgeCount> EdgeCounts);

/// Converts the arguments of computeExtTspLayout for solveLayout, or says what
/// is wrong with them. As in LLVM, an edge is conditional if its source has
/// another.
llvm::Expected<FlowGraph>
makeFlowGraph(llvm::ArrayRef<uint64_t> NodeSizes,
              llvm::ArrayRef<uint64_t> NodeCounts,
              llvm::ArrayRef<llvm::codelayout::EdgeCount> EdgeCounts);

} // namespace layline

#endif // LAYLINE_CODELAYOUT_H
