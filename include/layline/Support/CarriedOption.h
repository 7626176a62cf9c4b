//===- CarriedOption.h - An option that bitcode carries ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_CARRIEDOPTION_H
#define LAYLINE_SUPPORT_CARRIEDOPTION_H

#include "layline/Support/Eligibility.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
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

  T of(const llvm::Function &F) {
    T Value = this->getValue();
    llvm::Attribute Stored = F.getFnAttribute(this->ArgStr);
    if (!this->getNumOccurrences() && Stored.isValid() &&
        this->getParser().read(*this, this->ArgStr, Stored.getValueAsString(),
                               Value))
      F.getContext().emitError("layline: bad attribute on " + F.getName());
    return Value;
  }

  std::optional<T> ifGivenFor(const llvm::Function &F) {
    if (!this->getNumOccurrences() && !F.hasFnAttribute(this->ArgStr))
      return std::nullopt;
    return of(F);
  }
};

/// Stores an option on each function of \p M that Layline may generate code
/// for.
inline void carry(llvm::Module &M, llvm::StringRef Name, llvm::StringRef Text) {
  if (isSupportedTarget(M.getTargetTriple()))
    for (llvm::Function &F : M)
      if (!F.isDeclaration())
        F.addFnAttr(Name, Text);
}

/// Stores those of \p Options that the user has given.
template <typename... OptionTs>
void carryOptions(llvm::Module &M, OptionTs &...Options) {
  auto Carry = [&](auto &Option) {
    if (Option.getNumOccurrences())
      carry(M, Option.ArgStr, Option.getParser().Given);
  };
  (Carry(Options), ...);
}

inline llvm::cl::OptionCategory &optionCategory() {
  static llvm::cl::OptionCategory Category("Layline options");
  return Category;
}

/// An option with a description, which -help lists among Layline's.
template <typename OptionT> struct OwnOption : OptionT {
  template <typename... ModifierTs>
  OwnOption(llvm::StringRef Name, llvm::StringRef Description,
            const ModifierTs &...Modifiers)
      : OptionT(Name, llvm::cl::desc(Description),
                llvm::cl::cat(optionCategory()), Modifiers...) {}
};

} // namespace layline

#endif // LAYLINE_SUPPORT_CARRIEDOPTION_H
