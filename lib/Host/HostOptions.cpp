//===- HostOptions.cpp - LLVM's private options ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/HostOptions.h"
#include "layline/Host/SharedOption.h"

using namespace llvm;
using namespace layline;

cl::Option &host::option(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option)
    reportFatalUsageError("layline: this LLVM has no option '-" + Name +
                          "', which the plugin needs");
  return *Option;
}

template <typename T> static cl::opt<T> &typed(StringRef Name) {
  return static_cast<cl::opt<T> &>(host::option(Name));
}

bool host::userSetsInliner() {
  StringRef Names[] = {"inline-threshold", "inlinedefault-threshold",
                       "enable-ml-inliner", "cgscc-inline-replay"};
  return any_of(
      Names, [](StringRef Name) { return option(Name).getNumOccurrences(); });
}

bool host::splitsFunctions() {
  return typed<bool>("enable-split-machine-functions");
}

Align host::alignmentOfBlocks() {
  return Align(uint64_t(1) << typed<unsigned>("align-all-blocks"));
}

Align host::alignmentOfJumpTargets() {
  return Align(uint64_t(1) << typed<unsigned>("align-all-nofallthru-blocks"));
}

std::string host::passPipeline() {
  return cl::getRegisteredOptions().contains("passes")
             ? typed<std::string>("passes").getValue()
             : "";
}

static thread_local std::optional<host::SharedOptionValue> SaveCost;

// The allocator takes the price from this option, or from a virtual function of
// the target that a plugin cannot override. It has no hook for one function.
void host::beginSaveCost(unsigned Cost) {
  auto &Option = typed<unsigned>("regalloc-csr-first-time-cost");
  if (!Option.getNumOccurrences())
    SaveCost.emplace(Option, Cost);
}

void host::endSaveCost() { SaveCost.reset(); }
