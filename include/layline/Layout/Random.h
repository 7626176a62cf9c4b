//===- Random.h - Random numbers that are the same on every host ----------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LAYOUT_RANDOM_H
#define LAYLINE_LAYOUT_RANDOM_H

#include <cstdint>

namespace layline {

/// The SplitMix64 generator. Unlike std::mt19937, it costs nothing to seed.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}

  uint64_t next() {
    uint64_t Bits = State += 0x9e3779b97f4a7c15;
    Bits = (Bits ^ (Bits >> 30)) * 0xbf58476d1ce4e5b9;
    return (Bits ^ (Bits >> 27)) * 0x94d049bb133111eb;
  }

  /// A number from 0 to \p Limit - 1.
  uint32_t below(uint32_t Limit) { return (next() >> 32) * Limit >> 32; }

private:
  uint64_t State;
};

} // namespace layline

#endif // LAYLINE_LAYOUT_RANDOM_H
