//===- Finals.h - Time tune's finalists -------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_FINALS_H
#define LAYLINE_TOOLS_LAYLINE_FINALS_H

#include "Invocation.h"
#include "Workload.h"
#include "layline/Tuning/Recipe/Race.h"

namespace layline {

/// Only lld can put the functions in another order.
inline constexpr const char *ShufflingLinker = "-fuse-ld=lld";

struct Finalist {
  /// What its files are compiled with.
  std::vector<std::string> Flags;
  Laps Times = {};
  /// Why it is out of the race, or empty.
  std::string Problem = {};
};

/// Builds \p Finalists from the sources, and runs them in turns in \p Orders
/// link orders. The others must print what the first does.
llvm::Error runFinals(const Invocation &Call, const Workload &Load,
                      llvm::MutableArrayRef<Finalist> Finalists,
                      unsigned Orders, uint64_t Seed);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_FINALS_H
