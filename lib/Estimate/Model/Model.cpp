//===- Model.cpp - The learned model --------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Model/Model.h"
#include "layline/Estimate/Rules/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::support;
using namespace layline;

static constexpr uint8_t ModelFile[] = {
#include "ModelBytes.inc"
};

namespace {
constexpr uint32_t FormatVersion = 1;
constexpr unsigned TreeDepth = 6;
constexpr unsigned NumLeaves = 1 << TreeDepth;
/// Logits are integers in these units, so that sums are exact.
constexpr int LogitScale = 2048;
/// A row is the late observation, then the early one from this column on.
constexpr unsigned EarlyColumn = 256;
static_assert(Observation::NumFeatures <= EarlyColumn);

struct Header {
  ulittle32_t Version;
  ulittle64_t Signature;
  ulittle32_t NumBranchTrees, NumCaseTrees, NumLateWords, NumEarlyWords;
};

/// A complete binary tree, stored level by level, so that a walk needs no
/// branch.
struct Tree {
  /// Goes right if the column's value is from Low to Low + Span.
  struct Node {
    ulittle16_t Column;
    uint8_t Low, Span;
  };
  Node Nodes[NumLeaves - 1];
  little16_t Leaves[NumLeaves];
};

struct WordWeight {
  ulittle32_t Key;
  little16_t Logit;
};

/// Views of the parts of the file.
struct Model {
  Model() {
    const uint8_t *Next = ModelFile;
    Head = take<Header>(Next, 1).data();
    BranchTrees = take<Tree>(Next, Head->NumBranchTrees);
    CaseTrees = take<Tree>(Next, Head->NumCaseTrees);
    LateWords = take<WordWeight>(Next, Head->NumLateWords);
    EarlyWords = take<WordWeight>(Next, Head->NumEarlyWords);
    assert(Next == std::end(ModelFile) && "the model is damaged");
  }

  template <typename T>
  static ArrayRef<T> take(const uint8_t *&Next, size_t Count) {
    static_assert(alignof(T) == 1);
    ArrayRef Part(reinterpret_cast<const T *>(Next), Count);
    Next += Count * sizeof(T);
    return Part;
  }

  const Header *Head;
  ArrayRef<Tree> BranchTrees, CaseTrees;
  ArrayRef<WordWeight> LateWords, EarlyWords;
};
} // namespace

/// Returns the words' sum in eighths of a logit, around 128.
static uint8_t wordScore(ArrayRef<WordWeight> Table, ArrayRef<Word> Words) {
  int Sum = 0;
  for (Word W : Words) {
    const WordWeight *Found = partition_point(
        Table, [&](const WordWeight &Entry) { return Entry.Key < W; });
    if (Found != Table.end() && Found->Key == W)
      Sum += Found->Logit;
  }
  return std::clamp(128 + Sum / (LogitScale / 8), 0, 255);
}

static int forestLogit(ArrayRef<Tree> Forest, const uint8_t *Row) {
  int Sum = 0;
  for (const Tree &T : Forest) {
    unsigned At = 0;
    for (unsigned Level = 0; Level < TreeDepth; ++Level) {
      const Tree::Node &N = T.Nodes[At];
      At = 2 * At + 1 + (static_cast<uint8_t>(Row[N.Column] - N.Low) <= N.Span);
    }
    Sum += T.Leaves[At - (NumLeaves - 1)];
  }
  return Sum;
}

/// Approximates e^x as (1 + x/n)^n. std::exp rounds differently on each host.
static double portableExp(double X) {
  constexpr unsigned Squarings = 12;
  double Result = 1 + X / (1 << Squarings);
  for (unsigned I = 0; I < Squarings; ++I)
    Result *= Result;
  return Result;
}

double layline::modelOdds(Evidence &E) {
  Model M;
  E.Late.Context.LateWordScore = wordScore(M.LateWords, E.Late.Words);
  E.Late.Context.EarlyWordScore = wordScore(M.EarlyWords, E.Early.Words);
  uint8_t Row[2 * EarlyColumn] = {};
  llvm::copy(E.Late.toBytes(), Row);
  llvm::copy(E.Early.toBytes(), Row + EarlyColumn);

  int Logit = forestLogit(E.Late.isCase() ? M.CaseTrees : M.BranchTrees, Row);
  return portableExp(static_cast<double>(Logit) / LogitScale);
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

bool layline::modelIsCurrent() {
  const Header *Head = Model().Head;
  return Head->Version == FormatVersion &&
         Head->Signature == featureSignature();
}
