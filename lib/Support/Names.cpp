//===- Names.cpp - The names of functions ---------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/Names.h"

using namespace llvm;

std::string layline::plainName(StringRef Symbol) {
  using Demangler = ItaniumPartialDemangler;
  Symbol.consume_front("\1");
  std::string Base = demangledPart(Symbol, &Demangler::getFunctionBaseName);
  if (Base == Symbol)
    return Base;
  std::string Name;
  unsigned Depth = 0;
  for (char C : demangledPart(Symbol, &Demangler::getFunctionDeclContextName))
    if (C == '<')
      ++Depth;
    else if (Depth)
      Depth -= C == '>';
    else
      Name += C;
  return Name.empty() ? Base : Name + "::" + Base;
}
