//===- Profile.h - One run, counted before optimisation ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The profiles of `layline instrument`. They count the blocks that the front
// end emits, so one run serves every pipeline. LLVM's profile runtime writes
// them, in LLVM's file formats.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_PROFILE_H
#define LAYLINE_TUNING_COST_PROFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <map>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace layline {

/// Makes \p M count its blocks, mispredictions and data cache misses, and time
/// its calls to functions that are not in \p Defined.
void instrumentModule(llvm::Module &M, const llvm::StringSet<> &Defined);

/// Returns the C source that an instrumented program must be linked with.
llvm::StringRef runtimeSource();

struct BlockCounts {
  /// One for each block of the function.
  llvm::ArrayRef<uint64_t> Runs, Mispredictions;
  uint64_t DataMisses = 0;
};

struct CallTime {
  double Calls = 0;
  double Ticks = 0;
};

/// By the name of the callee.
using CallTimes = std::map<std::string, CallTime>;

class Profile {
public:
  /// Reads a raw, indexed or text profile.
  static llvm::Expected<Profile> read(llvm::StringRef Path);

  /// Returns the count of each block of \p F, or nothing if the profile does
  /// not know \p F, and adds its timed calls to \p Times. Fails if \p F has
  /// changed since.
  llvm::Expected<BlockCounts> blockCounts(llvm::Function &F,
                                          CallTimes &Times) const;

private:
  /// Indexed by name and then by hash, since two files may define different
  /// functions of one name.
  llvm::StringMap<std::map<uint64_t, std::vector<uint64_t>>> Counters;
};

} // namespace layline

#endif // LAYLINE_TUNING_COST_PROFILE_H
