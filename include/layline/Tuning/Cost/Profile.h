//===- Profile.h - One run, counted before optimisation ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A profile gives the count of each block that the front end emits, so one run
// serves every pipeline. Those of `layline instrument` count just these blocks.
// LLVM's profile runtime writes them, in LLVM's file formats.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_PROFILE_H
#define LAYLINE_TUNING_COST_PROFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <map>

namespace llvm {
class Function;
class GlobalValue;
class Module;
} // namespace llvm

namespace layline {

/// Makes \p M count its blocks, mispredictions and data cache misses, and time
/// its calls to functions that are not in \p Defined.
void instrumentModule(llvm::Module &M, const llvm::StringSet<> &Defined);

/// Returns the C source that an instrumented program must be linked with.
llvm::StringRef runtimeSource();

struct BlockCounts {
  /// One for each block of the function, where the profile has it.
  std::vector<std::optional<double>> Runs;
  /// The same, or empty if they were not simulated.
  llvm::ArrayRef<uint64_t> Mispredictions;
  uint64_t DataMisses = 0;
};

struct CallTime {
  double Calls = 0;
  double Ticks = 0;
};

/// By the name of the callee.
using CallTimes = std::map<std::string, CallTime>;

/// What a profile knows of one module.
struct UnitCounts {
  llvm::DenseMap<const llvm::Function *, BlockCounts> Functions;
  CallTimes Times;
  /// The functions that it should have, and has not.
  std::vector<std::string> Unmatched;
};

class Profile {
public:
  /// What built the program that wrote it.
  enum class Kind {
    Layline,
    /// -fprofile-instr-generate
    FrontEnd,
    /// -fprofile-generate
    IR
  };

  /// Reads and sums raw, indexed or text profiles.
  static llvm::Expected<Profile> read(llvm::ArrayRef<std::string> Paths);

  Kind kind() const { return Maker; }

  /// For Kind::Layline. Fails if a function of \p M has changed since the run.
  llvm::Expected<UnitCounts> countsOf(llvm::Module &M) const;

  /// For the other kinds, the profile as -fprofile-use takes it.
  llvm::StringRef indexed() const { return Indexed; }

  /// The name of a static function starts with the path of its file, as the
  /// compiler was given it. Returns the profile's spelling of \p M's path.
  llvm::StringRef spellingOf(const llvm::Module &M) const;

private:
  Kind Maker = Kind::Layline;
  /// Indexed by name and then by hash, since two files may define different
  /// functions of one name.
  llvm::StringMap<std::map<uint64_t, std::vector<uint64_t>>> Counters;
  /// The static functions of each path.
  std::map<std::string, llvm::StringSet<>> Statics;
  std::string Indexed;
};

} // namespace layline

#endif // LAYLINE_TUNING_COST_PROFILE_H
