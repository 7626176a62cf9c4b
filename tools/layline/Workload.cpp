//===- Workload.cpp - The command of tune --run ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Workload.h"
#include "OutputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral Placeholder = "{}", Shell = "/bin/sh";

Error Workload::create(StringRef Command, StringRef Name) {
  if (!Command.contains(Placeholder))
    return createStringError(
        "the command of --run needs {} in the place of the program");
  if (Error E = Directory.create())
    return E;
  for (StringRef Folder : {"bin", "counts"})
    if (std::error_code EC = sys::fs::create_directory(Directory.path(Folder)))
      return createFileError(Directory.path(Folder), EC);
  Program = Directory.path("bin/" + Name);
  Script = join(split(Command, Placeholder), quoteForShell(Program));
  return Error::success();
}

Error Workload::install(StringRef Contents) const {
  OutputFile File;
  if (Error E = File.open(Program, Product::Program))
    return E;
  return File.write(Contents);
}

Expected<Measurement> Workload::run(unsigned Seconds) const {
  return measureProgram({Shell, "-c", Script}, {}, Seconds);
}

Expected<Profile> Workload::profile() const {
  std::string Counts = Directory.path("counts");
  // With %m, each process adds to the counts that are there.
  std::string Variable = "LLVM_PROFILE_FILE=" + Counts + "/%m";
  if (Error E = measureProgram({Shell, "-c", Script}, {Variable}, /*Seconds=*/0)
                    .takeError())
    return createStringError("the command of --run failed:\n" +
                             toString(std::move(E)));
  std::vector<std::string> Paths;
  std::error_code EC;
  for (sys::fs::directory_iterator It(Counts, EC), End; !EC && It != End;
       It.increment(EC))
    if (uint64_t Size = 0; !sys::fs::file_size(It->path(), Size) && Size)
      Paths.push_back(It->path());
  if (Paths.empty())
    return createStringError("the command of --run left no counts; it has to "
                             "run {}, which has to end by exit or from main");
  return Profile::read(Paths);
}
