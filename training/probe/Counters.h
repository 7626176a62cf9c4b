//===- Counters.h - Count which way each choice goes ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's own instrumentation splits edges and counts only a spanning tree. This
// leaves the control flow as it is, so counts belong to the very instructions
// that the estimator sees.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_BENCHMARKS_PROBE_COUNTERS_H
#define LAYLINE_BENCHMARKS_PROBE_COUNTERS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace layline {

/// Numbers the ways of all choices in a module. A branch or a select has two,
/// true first; any other choice has one for each distinct successor.
class Counters {
public:
  explicit Counters(llvm::Module &M);

  /// Makes the module count, and append its counters to \p Path at exit.
  void instrument(llvm::StringRef Path);

  /// Sums the runs in \p Path. A missing file stands for no run.
  llvm::Error read(llvm::StringRef Path);

  llvm::ArrayRef<uint64_t> of(const llvm::Instruction &Choice) const;

  auto choices() const { return llvm::make_first_range(Ranges); }

private:
  struct Range {
    size_t Start, Size;
  };

  llvm::Module &M;
  llvm::MapVector<llvm::Instruction *, Range> Ranges;
  std::vector<uint64_t> Counts;
};

} // namespace layline

#endif // LAYLINE_BENCHMARKS_PROBE_COUNTERS_H
