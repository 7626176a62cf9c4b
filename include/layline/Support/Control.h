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
  /// A file in LLVM's special-case-list format, or empty.
  std::string ListPath;
  /// Turn Layline off after this many functions.
  std::optional<unsigned> BisectLimit;
};

/// Sets the attribute on each function that the user has named, and marks those
/// that the list calls hot or cold. An annotation outranks the list. To run
/// this again changes nothing.
llvm::Error applyControls(llvm::Module &M, const ControlOptions &Options);

} // namespace layline

#endif // LAYLINE_SUPPORT_CONTROL_H
