//===- Evidence.h - What is known about one choice --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_EVIDENCE_H
#define LAYLINE_ESTIMATE_FEATURES_EVIDENCE_H

#include "llvm/ADT/SmallVector.h"
#include <array>
#include <cstdint>

namespace layline {

enum class Feature : unsigned {
#define FEATURE(Name, IsCategory) Name,
#include "layline/Estimate/Features/Features.def"
  Count
};

/// The first six letters of a word at five bits each, below its WordPlace.
using Word = uint32_t;

enum class WordPlace : uint32_t {
  YesWay,
  NoWay,
  /// In the name of a value that is zero on the Yes way, or that is not.
  IsZero,
  IsNotZero
};

inline constexpr unsigned WordPlaceShift = 30;

/// What can be seen of a choice at one point of the pipeline.
struct Observation {
  using Pair = std::array<uint8_t, 2>;

  Pair &operator[](Feature F) { return Values[static_cast<unsigned>(F)]; }
  const Pair &operator[](Feature F) const {
    return Values[static_cast<unsigned>(F)];
  }

  std::array<Pair, static_cast<unsigned>(Feature::Count)> Values = {};
  llvm::SmallVector<Word, 24> Words;
};

/// All that the learned estimator knows about a two-way choice, or about one
/// way of a wider one.
struct Evidence {
  /// Just before instruction selection.
  Observation Late;
  /// Before inlining. All zero if the choice did not exist then, or if the
  /// module was optimised without the plugin.
  Observation Early;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_EVIDENCE_H
