//===- Loading.cpp - Checks when the plugin is loaded ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/Loading.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <cstdio>
#include <cstdlib>

#pragma weak LLVMContextCreate
#pragma weak LLVMGetVersion

// The host compares only the version of the plugin interface, and by then it
// has received a structure whose size differs between releases. So we check
// first, with functions that are the same in every release.
void layline::host::requireOurRelease() {
  // A statically linked host may leave the C interface out.
  if (!LLVMContextCreate)
    return;
  unsigned Major = 0;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::string Theirs =
      Major ? "LLVM " + std::to_string(Major) : "a release before LLVM 16";
  std::fprintf(stderr,
               "layline: error: this plugin is for LLVM %d, but was loaded "
               "into %s; use clang-%d and the tools that come with it\n",
               LLVM_VERSION_MAJOR, Theirs.c_str(), LLVM_VERSION_MAJOR);
  // With report_fatal_error, clang would ask for a bug report. This removes the
  // output file that it has begun.
  llvm::sys::RunInterruptHandlers();
  std::exit(EXIT_FAILURE);
}

bool layline::host::isSecondCopy() {
  if (!llvm::cl::getRegisteredOptions().contains("layline-estimator"))
    return false;
  llvm::WithColor::warning(llvm::errs(), "layline")
      << "two copies of the plugin were loaded; only the first acts\n";
  return true;
}
