//===- Decode.h - Tell jumps from other instructions ------------*- C++ -*-===//

#ifndef LAYLINE_BENCHMARKS_JUMPS_DECODE_H
#define LAYLINE_BENCHMARKS_JUMPS_DECODE_H

#include <cstddef>
#include <cstdint>

namespace layline {

/// A return is none of these. Indirect jumps are unconditional.
enum class JumpKind { None, Conditional, Unconditional, Call };

/// Classifies one instruction of x86-64 or IA-32.
JumpKind decodeX86(const uint8_t *Bytes, size_t Size);

/// Classifies one instruction of SPARC.
JumpKind decodeSparc(const uint8_t *Bytes, size_t Size);

/// Classifies one instruction of little-endian AArch64.
JumpKind decodeAArch64(const uint8_t *Bytes, size_t Size);

/// Classifies one instruction of RISC-V 64, compressed or not.
JumpKind decodeRISCV(const uint8_t *Bytes, size_t Size);

} // namespace layline

#endif // LAYLINE_BENCHMARKS_JUMPS_DECODE_H
