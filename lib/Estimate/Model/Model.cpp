//===- Model.cpp - The learned model --------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Model/Model.h"
#include "layline/Estimate/Rules/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::support;
using namespace layline;

static constexpr uint8_t ModelFile[] = {
#include "ModelBytes.inc"
};

static constexpr uint32_t FormatVersion = 3;
/// A row is the late observation, then the early one from this column on.
static constexpr unsigned EarlyColumn = 256;
static_assert(Observation::NumFeatures <= EarlyColumn);

struct Model::Header {
  ulittle32_t Version;
  ulittle64_t Signature;
  ulittle32_t NumBranchTrees, NumCaseTrees, NumCaps;
};

Model::Model(ArrayRef<uint8_t> File)
    : Head(takeRecords<Header>(File, 1).data()) {
  BranchTrees = Forest(File, Head->NumBranchTrees);
  CaseTrees = Forest(File, Head->NumCaseTrees);
  Caps = takeRecords<ulittle16_t>(File, Head->NumCaps);
  assert(File.empty() && "the model is damaged");
}

Model Model::builtIn() { return Model(ModelFile); }

double Model::odds(const Evidence &E) const {
  uint8_t Row[2 * EarlyColumn] = {};
  llvm::copy(E.Late.toBytes(), Row);
  llvm::copy(E.Early.toBytes(), Row + EarlyColumn);
  return (E.Late.isCase() ? CaseTrees : BranchTrees).odds(Row);
}

/// A rule that is newer than the model has no cap yet.
double Model::cap(RuleId Id) const {
  if (Id == RuleId::None || indexOf(Id) >= Caps.size())
    return 1;
  return Caps[indexOf(Id)] / double(UINT16_MAX);
}

SmallVector<double, 2> Model::predict(ArrayRef<Evidence> Parts) const {
  if (!Parts[0].Late.isCase()) {
    double Odds = odds(Parts[0]);
    // Only a hint may be as sure as __builtin_expect.
    constexpr double Least = 1.0 / 1000;
    double Pass = std::clamp(Odds / (1 + Odds), Least, 1 - Least);
    const ContextFeatures &Context = Parts[0].Late.Context;
    double Cap = cap(Context.Rule);
    return {Context.RareSide == Side::Pass ? std::min(Pass, Cap)
                                           : std::max(Pass, 1 - Cap)};
  }

  SmallVector<double, 2> Shares;
  for (const Evidence &E : Parts) {
    double Odds = odds(E), Share = Odds / (1 + Odds);
    // A cap is measured for one successor of two.
    if (double Cap = cap(E.Late.Context.Rule); Cap < 1)
      Share = std::min(Share, 2 * Cap / Parts.size());
    Shares.push_back(Share);
  }
  double Sum = sum_of(Shares);
  for (double &Share : Shares)
    Share /= Sum;
  return Shares;
}

uint64_t layline::featureSignature() {
  std::string Names =
#define FEATURE(Group, Type, Name) #Type " " #Group "." #Name " "
#include "layline/Estimate/Features/Features.def"
      ;
  for (const Rule &R : rules())
    Names += R.Name;
  return xxh3_64bits(Names);
}

bool Model::isCurrent() const {
  return Head->Version == FormatVersion &&
         Head->Signature == featureSignature();
}
