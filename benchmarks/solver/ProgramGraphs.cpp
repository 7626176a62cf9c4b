//===- ProgramGraphs.cpp - Read graphs from compiled programs -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graphs.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;
using namespace llvm::object;
using namespace layline;

static LayoutInput makeInput(const BBAddrMap &Map,
                             const PGOAnalysisMap &Profile) {
  LayoutInput Input;
  DenseMap<uint32_t, uint64_t> IndexOf;
  for (const BBAddrMap::BBRangeEntry &Range : Map.getBBRanges())
    for (const BBAddrMap::BBEntry &Block : Range.BBEntries) {
      IndexOf[Block.ID] = Input.Sizes.size();
      Input.Sizes.push_back(Block.Size);
    }
  for (const auto &[Src, Block] : enumerate(Profile.BBEntries)) {
    Input.Counts.push_back(Block.BlockFreq.getFrequency());
    for (const auto &Successor : Block.Successors)
      Input.Edges.push_back(
          {Src, IndexOf.lookup(Successor.ID),
           (Block.BlockFreq * Successor.Prob).getFrequency()});
  }
  return Input;
}

Error layline::readFunctions(StringRef Path,
                             std::vector<LayoutInput> &Functions) {
  auto File = ObjectFile::createObjectFile(Path);
  if (!File)
    return File.takeError();
  const auto *Elf = dyn_cast<ELFObjectFileBase>(File->getBinary());
  if (!Elf)
    return createStringError("not an ELF file");
  std::vector<PGOAnalysisMap> Profiles;
  auto Maps = Elf->readBBAddrMap(std::nullopt, &Profiles);
  if (!Maps)
    return Maps.takeError();
  for (const auto &[Map, Profile] : zip_equal(*Maps, Profiles)) {
    // LLVM's solver takes no smaller graph, and there is nothing to choose.
    if (Map.getNumBBEntries() < 3)
      continue;
    if (!Profile.FeatEnable.BBFreq || !Profile.FeatEnable.BrProb)
      return createStringError(
          "not compiled with -mllvm -pgo-analysis-map=bb-freq,br-prob");
    Functions.push_back(makeInput(Map, Profile));
  }
  return Error::success();
}
