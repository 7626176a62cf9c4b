//===- Text.cpp - Users' text in our output -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

json::Value layline::jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string layline::printable(StringRef Text) {
  if (sys::unicode::columnWidthUTF8(Text) >= 0)
    return Text.str();
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printEscapedString(Text, OS);
  return Escaped;
}

std::string layline::oneLine(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  // A macro's lines end in a backslash.
  erase(Words, "\\");
  return join(Words, " ");
}
