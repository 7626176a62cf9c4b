//===- Scratch.cpp - A temporary directory --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scratch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace layline;

Error Scratch::create() {
  auto Deferred = deferInterrupts();
  SmallString<128> Path;
  // LLVM, here and in clang, takes each % of a path for a random digit.
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
  std::error_code EC = sys::fs::make_absolute(Path);
  std::string Parent = Path.str().contains('%') ? "/tmp" : std::string(Path);
  if (!EC)
    EC = sys::fs::createUniqueDirectory(Parent + "/layline", Path);
  if (EC)
    return createStringError("cannot make a temporary directory: " +
                             EC.message());
  Root = Path;
  Removal.emplace([this] { remove(); });
  return Error::success();
}

void Scratch::remove() const {
  // On a signal, other threads may still be adding files. A directory that
  // stays behind in the end is no reason to fail.
  constexpr unsigned MaxTries = 100;
  for (unsigned Try = 0; Try < MaxTries && sys::fs::exists(Root); ++Try)
    std::ignore = sys::fs::remove_directories(Root);
}

Error layline::writeFile(StringRef Path, StringRef Contents) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Contents;
    return Error::success();
  });
}
