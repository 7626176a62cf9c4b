//===- Names.h - Parts of a C++ function's name -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_NAMES_H
#define LAYLINE_SUPPORT_NAMES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"
#include <memory>

namespace layline {

/// Returns \p Part of the name of a C++ function, and another name as it is.
inline std::string
demangledPart(llvm::StringRef Name,
              char *(llvm::ItaniumPartialDemangler::*Part)(char *, size_t *)
                  const) {
  std::string Mangled = Name.str();
  if (!Name.starts_with("_"))
    return Mangled;
  llvm::ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()))
    return Mangled;
  std::unique_ptr<char, decltype(&std::free)> Text(
      (Demangler.*Part)(nullptr, nullptr), std::free);
  return Text ? Text.get() : Mangled;
}

/// Returns the name of a function without its parameters and template
/// arguments, such as std::vector::push_back. It outlasts changes of types.
std::string plainName(llvm::StringRef Symbol);

} // namespace layline

#endif // LAYLINE_SUPPORT_NAMES_H
