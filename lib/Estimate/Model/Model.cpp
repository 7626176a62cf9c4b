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
#include <cmath>

using namespace llvm;
using namespace llvm::support;
using namespace layline;

static constexpr uint8_t ModelFile[] = {
#include "ModelBytes.inc"
};

static constexpr uint32_t FormatVersion = 2;
static constexpr unsigned TreeDepth = 6, NumLeaves = 1 << TreeDepth;
/// Logits are integers in these units, so that sums are exact.
static constexpr double LogitScale = 2048;
/// A row is the late observation, then the early one from this column on.
static constexpr unsigned EarlyColumn = 256;
static_assert(Observation::NumFeatures <= EarlyColumn);

struct Model::Header {
  ulittle32_t Version;
  ulittle64_t Signature;
  ulittle32_t NumBranchTrees, NumCaseTrees, NumCaps;
};

/// A complete binary tree, stored level by level, so a walk needs no branch.
struct Model::Tree {
  /// Goes right if the column's value is from Low to Low + Span.
  struct Node {
    ulittle16_t Column;
    uint8_t Low, Span;
  };
  Node Nodes[NumLeaves - 1];
  little16_t Leaves[NumLeaves];
};

template <typename T>
static ArrayRef<T> take(ArrayRef<uint8_t> &File, size_t Count) {
  static_assert(alignof(T) == 1);
  ArrayRef Part(reinterpret_cast<const T *>(File.data()), Count);
  File = File.drop_front(Count * sizeof(T));
  return Part;
}

Model::Model(ArrayRef<uint8_t> File) : Head(take<Header>(File, 1).data()) {
  BranchTrees = take<Tree>(File, Head->NumBranchTrees);
  CaseTrees = take<Tree>(File, Head->NumCaseTrees);
  Caps = take<ulittle16_t>(File, Head->NumCaps);
  assert(File.empty() && "the model is damaged");
}

Model Model::builtIn() { return Model(ModelFile); }

/// Approximates e^x as (1 + x/n)^n. std::exp rounds differently on each host.
static double portableExp(double X) {
  constexpr unsigned Squarings = 12;
  double Result = 1 + X / (1 << Squarings);
  for (unsigned I = 0; I < Squarings; ++I)
    Result *= Result;
  return Result;
}

double Model::odds(const Evidence &E) const {
  uint8_t Row[2 * EarlyColumn] = {};
  llvm::copy(E.Late.toBytes(), Row);
  llvm::copy(E.Early.toBytes(), Row + EarlyColumn);
  int Logit = 0;
  for (const Tree &T : E.Late.isCase() ? CaseTrees : BranchTrees) {
    unsigned At = 0;
    for (unsigned Level = 0; Level < TreeDepth; ++Level) {
      const Tree::Node &N = T.Nodes[At];
      At = 2 * At + 1 + (static_cast<uint8_t>(Row[N.Column] - N.Low) <= N.Span);
    }
    Logit += T.Leaves[At - (NumLeaves - 1)];
  }
  return portableExp(Logit / LogitScale);
}

/// A rule that is newer than the model has no cap yet.
double Model::cap(RuleId Id) const {
  if (Id == RuleId::None || indexOf(Id) >= Caps.size())
    return 1;
  return Caps[indexOf(Id)] / double(UINT16_MAX);
}

SmallVector<double, 2> Model::predict(ArrayRef<Evidence> Parts) const {
  if (!Parts[0].Late.isCase()) {
    // The trees are fitted to warm branches too, and are timid about hot ones.
    // The odds to the power 1.5 suit those, and give faster programs.
    double Odds = odds(Parts[0]);
    Odds *= std::sqrt(Odds);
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
    // Only the power 1.25, since a wrongly peeled case slows all the others.
    Share *= std::sqrt(std::sqrt(Share));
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
