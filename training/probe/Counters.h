//===- Counters.h - Count how often each edge is taken ----------*- C++ -*-===//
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

#ifndef LAYLINE_TRAINING_PROBE_COUNTERS_H
#define LAYLINE_TRAINING_PROBE_COUNTERS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace layline {

/// The counters of a module. A conditional branch or a select has two, true
/// first. A switch or an indirectbr has one for each distinct successor. Each
/// block has one too.
class Counters {
public:
  explicit Counters(llvm::Module &M);

  /// Creates the file \p Path, and makes the module count into it. The module
  /// must be for this machine.
  llvm::Error instrument(llvm::StringRef Path);

  llvm::Error read(llvm::StringRef Path);

  llvm::ArrayRef<uint64_t> of(const llvm::Instruction &I) const;
  uint64_t of(const llvm::BasicBlock &BB) const;

  auto branches() const { return llvm::make_first_range(Ranges); }

private:
  struct Range {
    size_t Start, Size;
  };

  llvm::Module &M;
  llvm::MapVector<llvm::Instruction *, Range> Ranges;
  llvm::MapVector<llvm::BasicBlock *, size_t> Blocks;
  std::vector<uint64_t> Counts;
};

} // namespace layline

#endif // LAYLINE_TRAINING_PROBE_COUNTERS_H
