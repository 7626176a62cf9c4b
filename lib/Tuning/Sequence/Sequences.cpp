//===- Sequences.cpp - A pass sequence for each function ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Sequence/Sequences.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-choose-sequence"

STATISTIC(NumChosen, "Functions given a sequence");

static constexpr int FormatVersion = 1;

/// A misspelt key would otherwise be ignored.
static bool hasOnlyKeys(const json::Value &Value, ArrayRef<StringLiteral> Keys,
                        json::Path Path) {
  for (const auto &[Key, Field] : *Value.getAsObject())
    if (!is_contained(Keys, StringRef(Key))) {
      Path.field(Key).report("unknown key");
      return false;
    }
  return true;
}

namespace layline {
static bool fromJSON(const json::Value &Value, Sequence &S, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  if (!Object || !hasOnlyKeys(Value, {"skip", "passes", "layout"}, Path) ||
      !Object.mapOptional("skip", S.Skip) ||
      !Object.mapOptional("passes", S.Passes) ||
      !Object.mapOptional("layout", S.Layout))
    return false;
  if (is_contained({"level", "low", "normal", "high"}, S.Layout))
    return true;
  Path.field("layout").report("expected level, low, normal or high");
  return false;
}

static bool fromJSON(const json::Value &Value, SequenceTable::Box &B,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  if (!Object || !hasOnlyKeys(Value, {"sequence", "from", "to"}, Path) ||
      !Object.map("sequence", B.Name))
    return false;
  auto ReadCorner = [&](StringLiteral Key, Traits &Corner, double Open) {
    Corner.fill(Open);
    const json::Value *Bounds = Value.getAsObject()->get(Key);
    if (!Bounds)
      return true;
    json::ObjectMapper Fields(*Bounds, Path.field(Key));
    return Fields && hasOnlyKeys(*Bounds, TraitNames, Path.field(Key)) &&
           all_of(zip(TraitNames, Corner), [&](auto Pair) {
             return Fields.mapOptional(std::get<0>(Pair), std::get<1>(Pair));
           });
  };
  return ReadCorner("from", B.Low, -INFINITY) &&
         ReadCorner("to", B.High, INFINITY);
}

static bool fromJSON(const json::Value &Value, SequenceTable &Table,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  int Version = 0;
  if (!Object || !Object.map("version", Version))
    return false;
  if (Version != FormatVersion) {
    Path.field("version").report("expected 1");
    return false;
  }
  return hasOnlyKeys(Value,
                     {"version", "sequences", "default", "idle", "boxes"},
                     Path) &&
         Object.map("sequences", Table.Sequences) &&
         Object.map("default", Table.Default) &&
         Object.mapOptional("idle", Table.Idle) &&
         Object.mapOptional("boxes", Table.Boxes);
}
} // namespace layline

StringRef SequenceTable::builtIn() {
  return
#include "Sequences.inc"
      ;
}

Expected<SequenceTable> SequenceTable::parse(StringRef JSON) {
  // Some editors write a byte order mark.
  JSON.consume_front("\xEF\xBB\xBF");
  Expected<SequenceTable> Table = json::parse<SequenceTable>(JSON, "table");
  if (!Table)
    return Table;
  std::vector<std::string> Used = {Table->Default};
  if (!Table->Idle.empty())
    Used.push_back(Table->Idle);
  for (const Box &B : Table->Boxes)
    Used.push_back(B.Name);
  for (const std::string &Name : Used)
    if (!Table->Sequences.contains(Name))
      return createStringError("no sequence is called '" + Name + "'");
  return Table;
}

const std::string &SequenceTable::choose(const Traits &Point) const {
  for (const Box &B : reverse(Boxes))
    if (all_of(seq(Point.size()), [&](size_t I) {
          return B.Low[I] <= Point[I] && Point[I] <= B.High[I];
        }))
      return B.Name;
  return Default;
}

/// Returns true if a pragma asks for \p L to be transformed.
static bool hasLoopHint(const Loop *L) {
  return L->getLoopID() &&
         (hasUnrollTransformation(L) | hasUnrollAndJamTransformation(L) |
          hasVectorizeTransformation(L) | hasDistributeTransformation(L)) &
             TM_Enable;
}

static std::optional<StringRef> whyNotChoose(const Function &F,
                                             const LoopInfo &Loops) {
  if (F.hasProfileData())
    return "it has a profile";
  if (F.hasFnAttribute(Attribute::Hot))
    return "it is marked hot";
  if (any_of(Loops.getLoopsInPreorder(), hasLoopHint))
    return "a loop of it has a pragma";
  return whyOff(F);
}

void SequenceTable::apply(Function &F, const LoopInfo &Loops,
                          bool KeepEffort) const {
  // The CGSCC pass manager may revisit F, so forget any earlier sequence. What
  // a hot function skips comes from a list.
  if (!F.hasFnAttribute(Attribute::Hot))
    F.removeFnAttr(SkipAttribute);
  F.removeFnAttr(PassesAttribute);
  if (!KeepEffort)
    F.removeFnAttr(EffortAttribute);
  OptimizationRemarkEmitter Remarks(&F, /*BFI=*/nullptr);
  if (std::optional<StringRef> Reason = whyNotChoose(F, Loops)) {
    Remarks.emit([&] {
      return OptimizationRemarkMissed(RemarkPassName, "NoSequence", &F)
             << "gave " << ore::NV("Function", &F)
             << " no sequence: " << *Reason;
    });
    return;
  }

  Traits Point = traitsOf(F, Loops);
  const std::string &Name = isIdle(F) && !Idle.empty() ? Idle : choose(Point);
  const Sequence &Chosen = Sequences.at(Name);
  ++NumChosen;
  LLVM_DEBUG(dbgs() << "Sequence " << Name << " for " << F.getName() << "\n");
  if (!Chosen.Skip.empty())
    F.addFnAttr(SkipAttribute, join(Chosen.Skip, ","));
  if (!Chosen.Passes.empty())
    F.addFnAttr(PassesAttribute, Chosen.Passes);
  if (!KeepEffort)
    F.addFnAttr(EffortAttribute, Chosen.Layout);
  Remarks.emit([&] {
    OptimizationRemarkAnalysis Remark(RemarkPassName, "Sequence", &F);
    Remark << "sequence " << ore::NV("Sequence", Name) << " for "
           << ore::NV("Function", &F) << ":";
    for (auto [Trait, Value] : zip(TraitNames, Point))
      Remark << " " << Trait << "="
             << ore::NV(Trait, formatv("{0:F4}", Value).str());
    return Remark;
  });
}
