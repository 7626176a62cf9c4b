//===- CallFeatures.h - What is known of a call -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_CALLFEATURES_H
#define LAYLINE_ESTIMATE_FREQUENCY_CALLFEATURES_H

#include "layline/Estimate/Features/Features.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class CallBase;
class Module;
} // namespace llvm

namespace layline {

class Frequencies;

/// A ratio that is rounded to fit a byte, with four steps for each power of
/// two.
enum class Rate : uint8_t { Zero };

struct SiteFeatures {
#define SITE(Type, Name) Type Name = {};
#include "layline/Estimate/Frequency/CallFeatures.def"
};

struct FunctionFeatures {
#define FUNCTION(Type, Name) Type Name = {};
#include "layline/Estimate/Frequency/CallFeatures.def"
};

struct CallFeatures {
  static constexpr size_t NumFeatures =
      sizeof(SiteFeatures) + 2 * sizeof(FunctionFeatures);

  /// Returns the form that the model uses.
  std::array<uint8_t, NumFeatures> toBytes() const {
    return {
#define FEATURE(Group, Type, Name) static_cast<uint8_t>((Group).Name),
#include "layline/Estimate/Frequency/CallFeatures.def"
    };
  }

  SiteFeatures Site;
  FunctionFeatures Caller, Callee;
};

using CallFilter = llvm::function_ref<bool(llvm::CallBase &)>;

/// Reports each call in \p M that \p Wanted accepts. An intrinsic is no call.
void observeCalls(
    llvm::Module &M, Frequencies &Estimate, CallFilter Wanted,
    llvm::function_ref<void(llvm::CallBase &, const CallFeatures &)> Report);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_CALLFEATURES_H
