//===- HostVersion.cpp - Refuse to run in another LLVM --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The plugin's static constructors call into its host, long before the host
// asks it for a version. So the check runs ahead of them, and uses only what
// is the same in every release.
//
//===----------------------------------------------------------------------===//

#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"
#include <cstdio>
#include <cstdlib>

#pragma weak LLVMContextCreate
#pragma weak LLVMGetVersion

[[noreturn]] static void refuse(const char *Relation, unsigned Major) {
  std::fprintf(stderr,
               "layline: error: this plugin is for LLVM %d, but was loaded "
               "into %sLLVM %u; use clang-%d and the tools that come with it\n",
               LLVM_VERSION_MAJOR, Relation, Major, LLVM_VERSION_MAJOR);
  // Removes the output file that the host has begun.
  llvm::sys::RunInterruptHandlers();
  std::_Exit(EXIT_FAILURE);
}

[[gnu::constructor(101)]] static void checkHostVersion() {
  // A statically linked host may leave the C interface out.
  if (!LLVMContextCreate)
    return;
  constexpr unsigned FirstToTellItsVersion = 16;
  if (!LLVMGetVersion)
    refuse("a release before ", FirstToTellItsVersion);
  unsigned Major = 0;
  LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major != LLVM_VERSION_MAJOR)
    refuse("", Major);
}
