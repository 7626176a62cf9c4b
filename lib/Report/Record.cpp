//===- Record.cpp - What was decided, and why -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Record.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace layline;

void layline::rankFunctions(std::vector<FunctionRecord> &Functions) {
  auto Rank = [](const FunctionRecord &F) {
    return std::tuple(-F.jumpsSaved(), -F.Weight,
                      std::tie(F.Symbol, F.Location), F.After.Bytes);
  };
  sort(Functions, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
}
