//===- NamedPass.h - A pass that goes by one name ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_NAMEDPASS_H
#define LAYLINE_HOST_NAMEDPASS_H

#include "llvm/IR/PassManager.h"

namespace layline::host {

/// The base of a pass for the new manager, which has a constant Name. LLVM
/// would print the name of its class.
template <typename PassT> struct NamedPass : llvm::PassInfoMixin<PassT> {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  static llvm::StringRef name() { return PassT::Name; }

private:
  friend PassT;
  NamedPass() = default;
};

} // namespace layline::host

#endif // LAYLINE_HOST_NAMEDPASS_H
