//===- Features.cpp - The features of one branch --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Features.h"

using namespace llvm;
using namespace layline;

std::array<uint8_t, Observation::NumFeatures> Observation::toBytes() const {
  return {
#define FEATURE(Group, Type, Name) static_cast<uint8_t>(Group.Name),
#include "layline/Estimate/Features/Features.def"
  };
}

Observation Observation::fromBytes(ArrayRef<uint8_t> Bytes) {
  uint8_t Padded[NumFeatures] = {};
  llvm::copy(Bytes.take_front(NumFeatures), Padded);
  const uint8_t *Next = Padded;
  Observation O;
#define FEATURE(Group, Type, Name) O.Group.Name = static_cast<Type>(*Next++);
#include "layline/Estimate/Features/Features.def"
  return O;
}
