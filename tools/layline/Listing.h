//===- Listing.h - What cost and audit share --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_LISTING_H
#define LAYLINE_TOOLS_LAYLINE_LISTING_H

#include "Invocation.h"
#include "layline/Tuning/Cost/ProgramCost.h"

namespace layline {

/// The options of a subcommand that costs one build and lists what it found.
class ListingOptions {
public:
  explicit ListingOptions(Command &Owner);

  using TextWriter = void(const ProgramCost &, llvm::raw_ostream &);
  using FieldWriter = void(const ProgramCost &, llvm::ArrayRef<Unit>,
                           llvm::json::OStream &);

  /// Costs the program with \p Flags added, and writes it in the chosen format.
  llvm::Error write(Invocation &Call, TextWriter *Text, FieldWriter *Fields,
                    const std::vector<std::string> &Flags = {}) const;

  bool isProfiled() const { return !ProfilePath.empty(); }

  /// Writes the keys for \p Cost, which is a time only under a profile.
  void writeCost(double Cost, llvm::json::OStream &J) const;

  /// Says where the frequencies come from.
  llvm::StringRef basis() const;

  llvm::cl::opt<unsigned> Top;

private:
  enum class Format { Text, JSON };

  Command &Owner;
  ProfileOption ProfilePath;
  llvm::cl::opt<Format> ChosenFormat;
};

std::string formatTime(double Nanoseconds);

inline double shareOf(double Part, double Whole) {
  return Whole > 0 ? Part / Whole : 0;
}

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_LISTING_H
