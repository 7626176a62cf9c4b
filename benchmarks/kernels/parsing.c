// Numbers to and from text and bytes.

#include "Kernel.h"

#ifdef KERNEL_parse_integers
static long parseInteger(const char **Cursor, const char *End) {
  const char *P = *Cursor;
  int Negative = *P == '-';
  long Value = 0;
  for (P += Negative; P < End && *P >= '0' && *P <= '9'; ++P)
    Value = Value * 10 + (*P - '0');
  *Cursor = P;
  return Negative ? -Value : Value;
}

KERNEL long sumFields(const char *P, const char *End) {
  long Sum = 0;
  for (; P < End; ++P)
    Sum += parseInteger(&P, End);
  return Sum;
}

RUN(16, 4000) { return sumFields(In->Numbers + At, In->Numbers + At + N); }
#endif

#ifdef KERNEL_split_fields
KERNEL size_t splitFields(uint32_t *Ends, const char *Text, size_t N) {
  size_t Fields = 0;
  int Quoted = 0;
  for (size_t I = 0; I < N; ++I) {
    if (Text[I] == '"')
      Quoted = !Quoted;
    else if (!Quoted && (Text[I] == ',' || Text[I] == '\n'))
      Ends[Fields++] = I;
  }
  return Fields;
}

RUN(24, 4000) { return splitFields(In->Out, In->Numbers + At, N); }
#endif

#ifdef KERNEL_format_decimal
static char *format(char *Out, int Value) {
  char Digits[10];
  int Count = 0;
  unsigned Rest = Value;
  if (Value < 0) {
    *Out++ = '-';
    Rest = -Rest;
  }
  do {
    Digits[Count++] = '0' + Rest % 10;
    Rest /= 10;
  } while (Rest);
  while (Count)
    *Out++ = Digits[--Count];
  return Out;
}

KERNEL size_t formatAll(char *Out, const int *V, size_t N) {
  char *End = Out;
  for (size_t I = 0; I < N; ++I) {
    End = format(End, V[I]);
    *End++ = ' ';
  }
  return End - Out;
}

RUN(4, 2000) { return formatAll(In->Out, In->Ints + At, N); }
#endif

#ifdef KERNEL_format_hex
KERNEL void toHex(char *Out, const uint8_t *Data, size_t N) {
  static const char Digits[] = "0123456789abcdef";
  for (size_t I = 0; I < N; ++I) {
    Out[2 * I] = Digits[Data[I] >> 4];
    Out[2 * I + 1] = Digits[Data[I] & 15];
  }
}

RUN(16, 4000) {
  toHex(In->Out, In->Bytes, N);
  return 0;
}
#endif

#ifdef KERNEL_decode_varints
KERNEL uint64_t sumVarints(const uint8_t *P, const uint8_t *End) {
  uint64_t Sum = 0;
  while (P < End) {
    uint64_t Value = 0;
    for (int Shift = 0; P < End && Shift < 64; Shift += 7) {
      uint8_t Byte = *P++;
      Value |= (uint64_t)(Byte & 127) << Shift;
      if (Byte < 128)
        break;
    }
    Sum += Value;
  }
  return Sum;
}

RUN(12, 4000) { return sumVarints(In->Bytes + At, In->Bytes + At + N); }
#endif
