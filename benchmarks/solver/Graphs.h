//===- Graphs.h - The graphs that the solver is measured on ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_BENCHMARKS_SOLVER_GRAPHS_H
#define LAYLINE_BENCHMARKS_SOLVER_GRAPHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Transforms/Utils/CodeLayout.h"
#include <vector>

namespace layline {

/// The arguments of computeExtTspLayout.
struct LayoutInput {
  std::vector<uint64_t> Sizes, Counts;
  std::vector<llvm::codelayout::EdgeCount> Edges;
};

/// Appends each function with three or more blocks from the ELF file at
/// \p Path, which needs an address map with frequencies and probabilities.
llvm::Error readFunctions(llvm::StringRef Path,
                          std::vector<LayoutInput> &Functions);

/// A shape of graph that can be made in any size.
struct Family {
  const char *Name;
  LayoutInput (*Make)(uint32_t NumNodes);
};

llvm::ArrayRef<Family> syntheticFamilies();

} // namespace layline

#endif // LAYLINE_BENCHMARKS_SOLVER_GRAPHS_H
