//===- Waste.h - What a loop still wastes -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_WASTE_H
#define LAYLINE_TUNING_COST_WASTE_H

#include "layline/Tuning/Cost/Terms.h"
#include "llvm/Support/JSON.h"

namespace layline {

inline constexpr llvm::StringLiteral InvariantLoad = "invariant-load",
                                     InvariantStore = "invariant-store",
                                     Spill = "spill", Reload = "reload",
                                     Division = "division", Jump = "jump";

struct SourceLine {
  std::string File;
  /// 0 if it is not known.
  int64_t Line = 0;
};

struct Waste {
  /// One of the names above.
  std::string Kind;
  SourceLine At;
  /// The global that is loaded or stored, if it is one.
  std::string Symbol;
  double PerIteration = 0;
};

/// A loop of machine code, without the loops within it.
struct LoopCost {
  SourceLine At;
  /// These two are for one run of the function.
  double Iterations = 0;
  Terms Own;
  /// The most frequent first.
  std::vector<Waste> Wasted;
};

llvm::json::Value toJSON(const Waste &W);
llvm::json::Value toJSON(const LoopCost &Loop);
bool fromJSON(const llvm::json::Value &Value, Waste &W, llvm::json::Path Path);
bool fromJSON(const llvm::json::Value &Value, LoopCost &Loop,
              llvm::json::Path Path);

} // namespace layline

#endif // LAYLINE_TUNING_COST_WASTE_H
