//===- HostOptions.h - LLVM's private options -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The variables of these options are private to LLVM's files, so they can only
// be found by name, and their types have to be known.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_HOSTOPTIONS_H
#define LAYLINE_HOST_HOSTOPTIONS_H

#include "llvm/Support/Alignment.h"
#include "llvm/Support/CommandLine.h"

namespace layline::host {

/// Returns LLVM's option of this name. It is a fatal error if there is none.
llvm::cl::Option &option(llvm::StringRef Name);

/// Returns true if the user has said how much to inline.
bool userSetsInliner();

/// Returns true if the user has asked LLVM to split functions.
bool splitsFunctions();

/// Return what the user has asked of all blocks, and of those that only jumps
/// reach.
llvm::Align alignmentOfBlocks();
llvm::Align alignmentOfJumpTargets();

/// Returns the text of -passes, which is empty in a host that lacks it.
std::string passPipeline();

/// Sets the register allocator's price for the first use of a callee-saved
/// register, until this thread calls endSaveCost. The user's own price stays.
void beginSaveCost(unsigned Cost);
void endSaveCost();

} // namespace layline::host

#endif // LAYLINE_HOST_HOSTOPTIONS_H
