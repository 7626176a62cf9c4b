//===- SharedOption.h - One option, many threads ----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_SHAREDOPTION_H
#define LAYLINE_HOST_SHAREDOPTION_H

#include "llvm/Support/CommandLine.h"

namespace layline::host {

/// Holds an option of the whole process at a value while it lives, and then
/// returns it to 0. An LTO link compiles on many threads: those that want the
/// same value go on together, and one that wants another waits for them.
class SharedOptionValue {
public:
  SharedOptionValue(llvm::cl::opt<unsigned> &Option, unsigned Value);
  SharedOptionValue(const SharedOptionValue &) = delete;
  ~SharedOptionValue();

private:
  llvm::cl::opt<unsigned> &Option;
};

} // namespace layline::host

#endif // LAYLINE_HOST_SHAREDOPTION_H
