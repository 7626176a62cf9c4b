//===- Bitcode.cpp - What the front end makes of a program ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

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

static Expected<Symbols> symbolsIn(StringRef Path) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = getLazyIRFileModule(
      Path, Problem, Context, /*ShouldLazyLoadMetadata=*/true);
  if (!M)
    return createStringError(Problem.getMessage());
  return Symbols(*M);
}

Error Bitcode::emit(Invocation &Call) {
  if (Error E = Directory.create())
    return E;
  auto PathOf = [&](size_t I) { return Directory.path(Twine(I) + ".bc"); };
  std::vector<Symbols> Tables(Call.units().size());
  std::vector<std::string> Problems(Tables.size());
  if (Error E = forEachUnit(Call.units(), Call.jobs(), [&](size_t I) -> Error {
        Error Failure = Call.compiler().emitBitcode(Call.units()[I], PathOf(I));
        if (!Failure)
          return symbolsIn(PathOf(I)).moveInto(Tables[I]);
        if (!Call.isWholeDatabase())
          return Failure;
        Problems[I] = toString(std::move(Failure));
        return Error::success();
      }))
    return E;

  Expected<std::vector<size_t>> Kept = Call.select(Tables, Problems);
  if (!Kept)
    return Kept.takeError();
  for (auto [Index, Source, Table] : zip_equal(*Kept, Call.units(), Tables)) {
    Units.push_back(withBitcode(Source, PathOf(Index)));
    Exports.insert_range(Table.Defined.keys());
  }
  return Error::success();
}

Error Bitcode::edit(unsigned Jobs, Editor Edit) {
  return forEachUnit(Units, Jobs, [&](size_t I) {
    return withModule(Units[I].Input, [&](Module &M) -> Error {
      if (Error E = Edit(I, M))
        return E;
      return saveModule(M, Units[I].Input);
    });
  });
}
