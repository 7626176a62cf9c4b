//===- Forest.h - Boosted trees over a row of bytes -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_MODEL_FOREST_H
#define LAYLINE_ESTIMATE_MODEL_FOREST_H

#include "llvm/ADT/ArrayRef.h"

namespace layline {

/// A view of trees in the form that training/estimator/forest.py writes.
class Forest {
public:
  Forest() = default;

  /// Takes \p NumTrees from the front of \p File.
  Forest(llvm::ArrayRef<uint8_t> &File, size_t NumTrees);

  /// The result is the same on every host.
  double odds(llvm::ArrayRef<uint8_t> Row) const;

private:
  struct Tree;
  llvm::ArrayRef<Tree> Trees;
};

/// Takes \p Count records from the front of a model's \p File.
template <typename T>
llvm::ArrayRef<T> takeRecords(llvm::ArrayRef<uint8_t> &File, size_t Count) {
  static_assert(alignof(T) == 1);
  llvm::ArrayRef Part(reinterpret_cast<const T *>(File.data()), Count);
  File = File.drop_front(Count * sizeof(T));
  return Part;
}

} // namespace layline

#endif // LAYLINE_ESTIMATE_MODEL_FOREST_H
