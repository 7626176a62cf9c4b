//===- CarriedOption.h - An option that bitcode carries ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_PLUGIN_CARRIEDOPTION_H
#define LAYLINE_LIB_PLUGIN_CARRIEDOPTION_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/CommandLine.h"

namespace layline {

/// Keeps the text that it parsed. For an enumeration it also names the valid
/// values in an error, which LLVM's parser does not.
template <typename T> struct RecordingParser : llvm::cl::parser<T> {
  using llvm::cl::parser<T>::parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(llvm::cl::Option &O, llvm::StringRef Name, llvm::StringRef Text,
             T &Value) {
    Given = Text.str();
    return read(O, Name, Text, Value);
  }

  /// Returns true on an error, as parse does.
  bool read(llvm::cl::Option &O, llvm::StringRef Name, llvm::StringRef Text,
            T &Value) {
    if constexpr (std::is_enum_v<T>) {
      llvm::SmallVector<llvm::StringRef, 4> Known;
      for (unsigned I = 0; I < this->getNumOptions(); ++I)
        Known.push_back(this->getOption(I));
      if (!llvm::is_contained(Known, Text))
        return O.error("unknown value '" + Text +
                       "'; valid values are: " + llvm::join(Known, ", "));
    }
    return llvm::cl::parser<T>::parse(O, Name, Text, Value);
  }

  std::string Given;
};

/// An option that can be stored on a function as "name"="text". A linker takes
/// none of a plugin's options, so this is how they reach link-time
/// optimisation.
template <typename T>
class CarriedOption : public llvm::cl::opt<T, false, RecordingParser<T>> {
public:
  using llvm::cl::opt<T, false, RecordingParser<T>>::opt;

  void storeOn(llvm::Function &F) {
    if (this->getNumOccurrences())
      F.addFnAttr(this->ArgStr, this->getParser().Given);
  }

  T of(const llvm::Function &F) {
    T Value = this->getValue();
    llvm::Attribute Stored = F.getFnAttribute(this->ArgStr);
    if (!this->getNumOccurrences() && Stored.isValid() &&
        this->getParser().read(*this, this->ArgStr, Stored.getValueAsString(),
                               Value))
      F.getContext().emitError("layline: bad attribute on " + F.getName());
    return Value;
  }
};

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_CARRIEDOPTION_H
