//===- Decode.cpp - Tell jumps from other instructions --------------------===//

#include "Decode.h"
#include <algorithm>

using namespace layline;

/// On IA-32 the REX bytes are whole instructions, and so are no jumps either.
static bool isX86Prefix(uint8_t Byte) {
  return (Byte & 0xf0) == 0x40 || Byte == 0x2e || Byte == 0x3e ||
         (Byte >= 0x64 && Byte <= 0x67) || Byte == 0xf2;
}

JumpKind layline::decodeX86(const uint8_t *Bytes, size_t Size) {
  const uint8_t *End = Bytes + Size;
  Bytes = std::find_if_not(Bytes, End, isX86Prefix);
  if (End - Bytes < 2)
    return JumpKind::None;

  uint8_t Opcode = Bytes[0], Next = Bytes[1];
  bool IsJcc = (Opcode & 0xf0) == 0x70 || (Opcode == 0x0f && Next >> 4 == 8);
  bool IsLoopOrJcxz = (Opcode & 0xfc) == 0xe0;
  if (IsJcc || IsLoopOrJcxz)
    return JumpKind::Conditional;
  bool IsIndirect = Opcode == 0xff && (Next >> 3 & 7) == 4;
  if (Opcode == 0xe9 || Opcode == 0xeb || IsIndirect)
    return JumpKind::Unconditional;
  bool IsCall = Opcode == 0xe8 || (Opcode == 0xff && (Next >> 3 & 7) == 2);
  return IsCall ? JumpKind::Call : JumpKind::None;
}

JumpKind layline::decodeSparc(const uint8_t *Bytes, size_t Size) {
  uint32_t Word = 0;
  for (size_t I = 0; I != Size; ++I)
    Word = Word << 8 | Bytes[I];
  auto Field = [Word](unsigned Low, unsigned Width) {
    return Word >> Low & ((1U << Width) - 1);
  };

  enum { FormatBranch = 0, FormatCall = 1, FormatArithmetic = 2 };
  if (Field(30, 2) == FormatCall)
    return JumpKind::Call;
  if (Field(30, 2) == FormatBranch) {
    enum { BPcc = 1, Bicc = 2, BPr = 3, FBPfcc = 5, FBfcc = 6, Always = 8 };
    switch (Field(22, 3)) {
    case BPcc:
    case Bicc:
    case FBPfcc:
    case FBfcc:
      return Field(25, 4) == Always ? JumpKind::Unconditional
                                    : JumpKind::Conditional;
    case BPr:
      return JumpKind::Conditional;
    default:
      return JumpKind::None;
    }
  }

  enum { Jmpl = 0x38, RegisterO7 = 15, RegisterI7 = 31 };
  if (Field(30, 2) != FormatArithmetic || Field(19, 6) != Jmpl)
    return JumpKind::None;
  if (Field(25, 5) != 0)
    return JumpKind::Call;
  bool IsReturn = (Field(14, 5) == RegisterO7 || Field(14, 5) == RegisterI7) &&
                  Field(13, 1) && Field(0, 13) != 0;
  return IsReturn ? JumpKind::None : JumpKind::Unconditional;
}
