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

static uint32_t littleEndian(const uint8_t *Bytes, size_t Size) {
  uint32_t Word = 0;
  while (Size--)
    Word = Word << 8 | Bytes[Size];
  return Word;
}

JumpKind layline::decodeAArch64(const uint8_t *Bytes, size_t Size) {
  uint32_t Word = littleEndian(Bytes, Size);
  auto Is = [Word](uint32_t Mask, uint32_t Bits) {
    return (Word & Mask) == Bits;
  };
  // B.cond; then CBZ, CBNZ, TBZ and TBNZ.
  if (Is(0xff000000, 0x54000000) || Is(0x7c000000, 0x34000000))
    return JumpKind::Conditional;
  // B and BR.
  if (Is(0xfc000000, 0x14000000) || Is(0xfffffc1f, 0xd61f0000))
    return JumpKind::Unconditional;
  // BL and BLR.
  return Is(0xfc000000, 0x94000000) || Is(0xfffffc1f, 0xd63f0000)
             ? JumpKind::Call
             : JumpKind::None;
}

JumpKind layline::decodeRISCV(const uint8_t *Bytes, size_t Size) {
  uint32_t Word = littleEndian(Bytes, Size);
  auto Is = [Word](uint32_t Mask, uint32_t Bits) {
    return (Word & Mask) == Bits;
  };
  constexpr uint32_t ReturnAddress = 1;
  // The register that a jump links to, or that a compressed one goes through.
  uint32_t Register = Word >> 7 & 31;
  // A branch; then C.BEQZ and C.BNEZ.
  if (Is(0x7f, 0x63) || Is(0xc003, 0xc001))
    return JumpKind::Conditional;
  // JAL and JALR.
  if (Is(0x7f, 0x6f) || Is(0x7f, 0x67))
    return Register                                  ? JumpKind::Call
           : Is(0xf807f, ReturnAddress << 15 | 0x67) ? JumpKind::None
                                                     : JumpKind::Unconditional;
  // C.J and C.JR.
  if (Is(0xe003, 0xa001) || (Is(0xf07f, 0x8002) && Register > ReturnAddress))
    return JumpKind::Unconditional;
  // C.JALR.
  return Is(0xf07f, 0x9002) && Register ? JumpKind::Call : JumpKind::None;
}
