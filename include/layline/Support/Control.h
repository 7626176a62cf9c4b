//===- Control.h - The user's say about each function -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Annotations, the list and the bisect limit all end as one function attribute,
// which every pass reads and which bitcode carries to an LTO link.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_CONTROL_H
#define LAYLINE_SUPPORT_CONTROL_H

#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace layline {

enum class Control {
  Default,
  /// Leave the function as LLVM has it.
  Off,
  /// Act even where it costs size or compile time. Safety still comes first.
  Force
};

Control controlOf(const llvm::Function &F);

struct ControlOptions {
  /// The files of List.h.
  std::vector<std::string> ListPaths;
  /// Turn Layline off after this many functions.
  std::optional<unsigned> BisectLimit;
};

/// Sets the attribute on each function that the user has named, and marks those
/// that a list calls hot, cold or idle. An annotation outranks the lists. Their
/// other entries apply only if \p M is as the front end emitted it. To run this
/// again changes nothing.
llvm::Error applyControls(llvm::Module &M, const ControlOptions &Options,
                          bool IsFromFrontEnd);

} // namespace layline

#endif // LAYLINE_SUPPORT_CONTROL_H
