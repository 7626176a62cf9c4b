//===- Profile.cpp - One run, counted before optimisation -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/Profile.h"
#include "CounterLayout.h"
#include "llvm/IR/Module.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/ProfileData/InstrProfWriter.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace layline;

Expected<Profile> Profile::read(ArrayRef<std::string> Paths) {
  Profile Result;
  InstrProfWriter Writer;
  // The writer refers to their names.
  std::vector<std::unique_ptr<InstrProfReader>> Readers;
  auto Add = [&](StringRef Path) -> Error {
    if (Error E = InstrProfReader::create(Path, *vfs::getRealFileSystem())
                      .moveInto(Readers.emplace_back()))
      return E;
    InstrProfReader &Reader = *Readers.back();
    for (NamedInstrProfRecord &Record : Reader) {
      StringRef Name = Record.Name;
      if (Name.consume_front(RecordPrefix)) {
        Name = Name.rsplit(':').first;
        std::vector<uint64_t> &Sum = Result.Counters[Name][Record.Hash];
        Sum.resize(std::max(Sum.size(), Record.Counts.size()));
        for (auto [Total, Count] : zip(Sum, Record.Counts))
          Total += Count;
      } else {
        Writer.addRecord(std::move(Record), consumeError);
      }
      if (auto [File, Symbol] = Name.rsplit(GlobalIdentifierDelimiter);
          !Symbol.empty())
        Result.Statics[File.str()].insert(Symbol);
    }
    Result.Maker = !Result.Counters.empty()    ? Kind::Layline
                   : Reader.isIRLevelProfile() ? Kind::IR
                                               : Kind::FrontEnd;
    return Reader.hasError() ? Reader.getError()
                             : Writer.mergeProfileKind(Reader.getProfileKind());
  };
  for (StringRef Path : Paths)
    if (Error E = Add(Path))
      return createFileError(Path, std::move(E));
  if (Result.Maker != Kind::Layline)
    Result.Indexed = Writer.writeBuffer()->getBuffer();
  return Result;
}

StringRef Profile::spellingOf(const Module &M) const {
  StringRef Own = M.getSourceFileName(), Best = Own;
  SmallString<128> Whole(Own);
  std::ignore = sys::fs::make_absolute(Whole);
  // Files of one name differ in their functions, or else in their folders.
  std::pair<size_t, size_t> BestScore;
  for (const auto &[Path, Symbols] : Statics) {
    if (sys::path::filename(Path) != sys::path::filename(Own))
      continue;
    auto [Unshared, _] =
        std::mismatch(Path.rbegin(), Path.rend(), Whole.rbegin(), Whole.rend());
    std::pair<size_t, size_t> Score(
        count_if(M,
                 [&Names = Symbols](const Function &F) {
                   return Names.contains(F.getName());
                 }),
        Path == Own ? SIZE_MAX : Unshared - Path.rbegin());
    if (Score > BestScore)
      std::tie(Best, BestScore) = std::pair(StringRef(Path), Score);
  }
  return Best;
}

static void addTimes(const CounterLayout &Layout, ArrayRef<uint64_t> Counts,
                     CallTimes &Times) {
  for (auto [Index, Call] : enumerate(Layout.Calls)) {
    double Ticks = Counts[Layout.firstCounter(Index)];
    if (Ticks == 0)
      continue;
    CallTime &Time = Times[Call.Callee.str()];
    double Calls = Counts[Call.Block];
    // Subtract the cost of reading the clock. For a short call the difference
    // is noise, so it has a floor.
    constexpr double MinTicks = 8;
    Time.Calls += Calls;
    Time.Ticks += std::max(Ticks - Counts[Layout.firstCounter(Index) + 1],
                           MinTicks * Calls);
  }
}

Expected<UnitCounts> Profile::countsOf(Module &M) const {
  UnitCounts Result;
  std::string Prefix = spellingOf(M).str() + GlobalIdentifierDelimiter;
  for (Function &F : make_filter_range(M, isCounted)) {
    std::string Name = F.hasLocalLinkage() ? Prefix : "";
    Name += GlobalValue::dropLLVMManglingEscape(F.getName());
    auto Bodies = Counters.find(Name);
    if (Bodies == Counters.end()) {
      if (!mayRunElsewhere(F))
        Result.Unmatched.push_back(F.getName().str());
      continue;
    }
    CounterLayout Layout(F);
    auto Body = Bodies->second.find(Layout.Hash);
    if (Body == Bodies->second.end() ||
        Body->second.size() != Layout.numCounters()) {
      if (mayRunElsewhere(F))
        continue;
      return createStringError("the profile is stale: '" + F.getName() +
                               "' has changed; instrument and run the program "
                               "again, with the same flags");
    }
    ArrayRef<uint64_t> Counts = Body->second;
    addTimes(Layout, Counts, Result.Times);
    Result.Functions[&F] = {{Counts.begin(), Counts.begin() + Layout.Blocks},
                            Counts.slice(Layout.Blocks, Layout.Blocks),
                            Counts[Layout.dataCounter()]};
  }
  return Result;
}
