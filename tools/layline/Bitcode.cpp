//===- Bitcode.cpp - What the front end makes of a program ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode.h"
#include "layline/Tuning/Cost/Source.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include <mutex>

using namespace llvm;
using namespace layline;

Error layline::withModule(StringRef Path, function_ref<Error(Module &)> Use) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Path, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  return Use(*M);
}

Error layline::saveModule(const Module &M, StringRef Path) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    // Use-list order breaks ties in the optimiser, so the code depends on it.
    WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
    return Error::success();
  });
}

std::string Bitcode::path(size_t Index) const {
  return Directory.path(Twine(Index) + ".bc");
}

Error Bitcode::emit(const Compiler &Clang, ArrayRef<Unit> Sources,
                    unsigned Jobs, Editor Edit) {
  if (Error E = Directory.create())
    return E;
  for (auto [I, Source] : enumerate(Sources))
    Units.push_back(withBitcode(Source, path(I)));

  std::mutex Mutex;
  return forEachUnit(Sources, Jobs, [&](size_t I) -> Error {
    if (Error E = Clang.emitBitcode(Sources[I], path(I)))
      return E;
    return withModule(path(I), [&](Module &M) -> Error {
      if (Edit) {
        if (Error E = Edit(I, M))
          return E;
        if (Error E = saveModule(M, path(I)))
          return E;
      }
      std::lock_guard Lock(Mutex);
      collectExports(M, Exports);
      return Error::success();
    });
  });
}

Error Bitcode::edit(unsigned Jobs, Editor Edit) {
  return forEachUnit(Units, Jobs, [&](size_t I) {
    return withModule(path(I), [&](Module &M) -> Error {
      if (Error E = Edit(I, M))
        return E;
      return saveModule(M, path(I));
    });
  });
}
