//===- LinkCheck.h - Warn of a link without the plugin ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With -flto the linker generates the code, and clang 22 does not pass
// -fpass-plugin on to it. Nothing of ours then runs that could complain. So the
// bitcode gets a call that LLVM's own back end warns of, and ours removes it.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_LINKCHECK_H
#define LAYLINE_HOST_LINKCHECK_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
class Pass;
} // namespace llvm

namespace layline::host {

/// The function that holds that call. It also shows whose bitcode a file is.
inline constexpr llvm::StringLiteral LinkCheckName = "__layline_link_check";

/// Adds the call to \p M. Unless \p IsPromised, it also warns now that the
/// linker will need the plugin.
void addLinkCheck(llvm::Module &M, bool IsPromised);

/// Returns a pass that removes the call before the back end starts.
llvm::Pass *createLinkCheckRemover();

} // namespace layline::host

#endif // LAYLINE_HOST_LINKCHECK_H
