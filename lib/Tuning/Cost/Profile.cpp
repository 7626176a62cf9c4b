//===- Profile.cpp - One run, counted before optimisation -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/Profile.h"
#include "CounterLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace layline;

Expected<Profile> Profile::read(StringRef Path) {
  auto Reader = InstrProfReader::create(Path, *vfs::getRealFileSystem());
  if (!Reader)
    return createFileError(Path, Reader.takeError());
  Profile Result;
  for (const NamedInstrProfRecord &Record : **Reader) {
    StringRef Name = Record.Name;
    if (!Name.consume_front(RecordPrefix))
      continue;
    std::vector<uint64_t> &Sum =
        Result.Counters[Name.rsplit(':').first][Record.Hash];
    Sum.resize(std::max(Sum.size(), Record.Counts.size()));
    for (auto [Total, Count] : zip(Sum, Record.Counts))
      Total += Count;
  }
  if ((*Reader)->hasError())
    return createFileError(Path, (*Reader)->getError());
  if (Result.Counters.empty())
    return createFileError(
        Path, createStringError("it is not from a program that 'layline "
                                "instrument' built"));
  return Result;
}

Expected<BlockCounts> Profile::blockCounts(Function &F,
                                           CallTimes &Times) const {
  auto Bodies = Counters.find(getIRPGOFuncName(F));
  if (Bodies == Counters.end())
    return BlockCounts();
  CounterLayout Layout(F);
  auto Body = Bodies->second.find(Layout.Hash);
  if (Body == Bodies->second.end() ||
      Body->second.size() != Layout.numCounters()) {
    // Not stale: the linker may have kept another file's body of F.
    if (F.isWeakForLinker() || F.hasAvailableExternallyLinkage())
      return BlockCounts();
    return createStringError("the profile is stale: '" + F.getName() +
                             "' has changed; instrument and run the program "
                             "again, with the same flags");
  }

  ArrayRef<uint64_t> Counts = Body->second;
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
  return BlockCounts{Counts.take_front(Layout.Blocks),
                     Counts.slice(Layout.Blocks, Layout.Blocks),
                     Counts[Layout.dataCounter()]};
}
