//===- Program.cpp - A program, ready to be costed ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "Counts.h"
#include "layline/Report/Text.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/WithColor.h"
#include <mutex>

using namespace llvm;
using namespace layline;

static void warnOfUnmatched(const Unit &U, ArrayRef<std::string> Symbols) {
  constexpr size_t MaxNames = 5;
  raw_ostream &OS = WithColor::warning(errs(), "layline");
  OS << "the profile does not match " << Symbols.size() << " function(s) of '"
     << printable(U.File) << "', which count as never called: ";
  interleaveComma(Symbols.take_front(MaxNames), OS,
                  [&](StringRef Symbol) { OS << printable(demangle(Symbol)); });
  OS << (Symbols.size() > MaxNames ? ", ...\n" : "\n");
}

Expected<std::unique_ptr<Program>> Program::load(Invocation &Call,
                                                 const Profile *Counts) {
  auto P = std::make_unique<Program>();
  P->Clang = Call.compiler();
  P->Jobs = Call.jobs();
  if (Error E = P->Code.emit(Call))
    return E;
  ArrayRef<Unit> Units = Call.units();
  P->Sources.resize(Units.size());
  std::vector<std::vector<std::string>> Unmatched(Units.size());
  auto Attach = [&](size_t I, Module &M) -> Error {
    UnitCounts Own;
    if (Counts)
      if (Error E = countUnit(P->Clang, Units[I], M, *Counts).moveInto(Own))
        return E;
    P->Sources[I] = attachFrequencies(M, Counts ? &Own : nullptr);
    Unmatched[I] = std::move(Own.Unmatched);
    for (SourceFunction &F : P->Sources[I].Functions)
      for (CountedBranch &Branch : F.Branches)
        Branch.At.File = resolve(Units[I].Directory, Branch.At.File);
    return Error::success();
  };
  if (Error E = P->Code.edit(P->Jobs, Attach))
    return E;

  P->Source = SourceRuns(P->Sources);
  auto HasRun = [](const auto &Pair) { return Pair.second.Runs > 0; };
  if (Counts && none_of(P->Source.Functions, HasRun))
    return createStringError("no function here ran in the profile; is it of "
                             "another program, or of other flags?");
  for (auto [U, Symbols] : zip(Units, Unmatched))
    if (!Symbols.empty())
      warnOfUnmatched(U, Symbols);
  return P;
}

Expected<std::unique_ptr<Program>> Program::load(Invocation &Call,
                                                 StringRef ProfilePath) {
  if (ProfilePath.empty())
    return load(Call, /*Counts=*/nullptr);
  Expected<Profile> Counts = Profile::read(ProfilePath.str());
  return Counts ? load(Call, &*Counts) : Counts.takeError();
}

void layline::addOption(std::vector<std::string> &Flags, const Twine &Option) {
  append_values(Flags, "-Xclang=-mllvm", ("-Xclang=" + Option).str());
}

void layline::addStockOptions(std::vector<std::string> &Flags) {
  addOption(Flags, "-layline-scheduler=normal");
  addOption(Flags, "-layline-estimator=llvm");
}

Error Program::costUnit(size_t Index, ArrayRef<std::string> Flags,
                        unsigned Seconds, Build &Into) const {
  Scratch Own;
  if (Error E = Own.create())
    return E;
  const Unit &U = Code.units()[Index];
  std::string Costs = Own.path("costs"), Remarks = Own.path("remarks");
  std::vector<std::string> All = Flags;
  addOption(All, "-layline-record-cost=" + Costs);
  if (!Into.Remarks.empty())
    append_values(All, "-foptimization-record-file=" + Remarks,
                  "-fsave-optimization-record=bitstream",
                  "-foptimization-record-passes=layline");
  if (Error E = Clang.compile(U, to_vector_of<StringRef>(All),
                              Own.path("unit.o"), Seconds))
    return E;
  auto Buffer = MemoryBuffer::getFile(Costs);
  if (!Buffer)
    return createFileError(Costs, Buffer.getError());
  if (Error E = json::parse<UnitCost>((*Buffer)->getBuffer())
                    .moveInto(Into.Units[Index]))
    return E;
  if (Into.Remarks.empty())
    return Error::success();
  Buffer = MemoryBuffer::getFile(Remarks);
  if (!Buffer)
    return createFileError(Remarks, Buffer.getError());
  return readRemarks((*Buffer)->getBuffer(), U.Directory)
      .moveInto(Into.Remarks[Index]);
}

std::vector<Program::Build>
Program::cost(ArrayRef<std::vector<std::string>> Flags, unsigned Seconds,
              bool WithRemarks) const {
  ArrayRef<Unit> Units = Code.units();
  std::vector<Build> Builds(Flags.size());
  std::vector<Unit> Tasks;
  for (Build &B : Builds) {
    B.Units.resize(Units.size());
    B.Remarks.resize(WithRemarks ? Units.size() : 0);
    append_range(Tasks, Units);
  }

  std::mutex Mutex;
  cantFail(forEachUnit(Tasks, Jobs, [&](size_t Task) {
    size_t Which = Task / Units.size(), Index = Task % Units.size();
    Build &B = Builds[Which];
    std::unique_lock Lock(Mutex);
    if (!B.Problem.empty())
      return Error::success();
    Lock.unlock();
    Error E = costUnit(Index, Flags[Which], Seconds, B);
    Lock.lock();
    if (E)
      B.Problem = toString(std::move(E));
    return Error::success();
  }));
  for (Build &B : Builds)
    if (B.Problem.empty())
      B.Cost = costOfProgram(B.Units, Source, Code.exports(),
                             CostWeights::builtIn());
  return Builds;
}

Expected<Program::Build>
Program::costOne(const std::vector<std::string> &Flags) const {
  Build Only = std::move(cost(Flags, /*Seconds=*/0).front());
  if (!Only.Problem.empty())
    return createStringError(Only.Problem);
  return Only;
}
