//===- Counts.cpp - A profile's counts for one file -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Counts.h"
#include "Bitcode.h"
#include "layline/Tuning/Cost/ClangProfile.h"
#include "layline/Tuning/Cost/Source.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace layline;

/// Optimises the bitcode at \p Path with a profile of -fprofile-generate, and
/// returns the path of the IR as it was when the profile had just been applied.
static Expected<std::string> applyInOptimiser(const Compiler &Clang,
                                              const Unit &U, StringRef Path,
                                              const Scratch &Directory) {
  std::string Dumps = Directory.path("dumps");
  std::string Where = "-Xclang=-ir-dump-directory=" + Dumps;
  // What is inlined before the counters go in is the same from -O1 up.
  if (Error E = Clang.compile(withBitcode(U, Path),
                              {"-O1", "-emit-llvm", "-Xclang=-mllvm",
                               "-Xclang=-print-after=pgo-instr-use",
                               "-Xclang=-mllvm", Where},
                              Directory.path("unused")))
    return E;
  std::error_code EC;
  sys::fs::directory_iterator First(Dumps, EC);
  if (EC || First == sys::fs::directory_iterator())
    return createStringError("clang did not apply the profile to '" + U.File +
                             "'");
  return First->path();
}

Expected<UnitCounts> layline::countUnit(const Compiler &Clang, Unit U,
                                        Module &M, const Profile &Counts) {
  if (Counts.kind() == Profile::Kind::Layline)
    return Counts.countsOf(M);

  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Path = Directory.path("unit.bc");
  std::string Indexed = Directory.path("profdata");
  if (Error E = writeFile(Indexed, Counts.indexed()))
    return E;
  U.Arguments.push_back("-fprofile-use=" + Indexed);
  if (Error E = Clang.emitBitcode(U, Path))
    return E;

  UnitCounts Result;
  auto Read = [&](Module &Weighted) {
    Result = countsFromWeights(M, Weighted, Counts.kind());
    return Error::success();
  };
  if (Error E = withModule(Path, [&](Module &Copy) -> Error {
        markBlocks(Copy);
        if (Counts.kind() == Profile::Kind::FrontEnd)
          return Read(Copy);
        Copy.setSourceFileName(Counts.spellingOf(M));
        if (Error E = saveModule(Copy, Path))
          return E;
        auto Dump = applyInOptimiser(Clang, U, Path, Directory);
        return Dump ? withModule(*Dump, Read) : Dump.takeError();
      }))
    return E;
  return Result;
}
