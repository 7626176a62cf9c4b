// Fields and bounds that are loaded or stored on each turn, because a store may
// alias them. Sometimes it does, or the loop is too short to repay a test.

#include "Kernel.h"

#if defined KERNEL_brighten_plane || defined KERNEL_brighten_plane_overlap
struct Plane {
  unsigned char *Pixel;
  size_t Count;
  unsigned char Lift;
};

KERNEL void brighten(struct Plane *P) {
#if defined IDEAL && !defined KERNEL_brighten_plane_overlap
  struct Plane Copy = *P;
  P = &Copy;
#endif
  for (size_t I = 0; I < P->Count; ++I)
    P->Pixel[I] += P->Lift;
}
#endif

#ifdef KERNEL_brighten_plane
RUN(16, 8000) {
  struct Plane P = {In->Out, N, 3};
  brighten(&P);
  return 0;
}
#endif

#ifdef KERNEL_brighten_plane_overlap
// The first pixel is the lift itself, so the others get twice as much.
RUN(16, 8000) {
  struct Plane *P = In->Out;
  P->Pixel = (unsigned char *)In->Out + offsetof(struct Plane, Lift);
  P->Count = N;
  P->Lift = 3;
  brighten(P);
  // An address must not reach the checksum.
  P->Pixel = NULL;
  return 0;
}
#endif

#if defined KERNEL_append_shorts || defined KERNEL_append_shorts_tiny
struct Writer {
  uint8_t *Data;
  size_t Length;
};

static void putByte(struct Writer *W, uint8_t Byte) {
  W->Data[W->Length++] = Byte;
}

KERNEL void putShorts(struct Writer *W, const int32_t *V, size_t N) {
#ifdef IDEAL
  struct Writer *Home = W, Copy = *W;
  W = &Copy;
#endif
  while (N--) {
    uint16_t Value = *V++;
    putByte(W, Value >> 8);
    putByte(W, Value);
  }
#ifdef IDEAL
  *Home = Copy;
#endif
}
#endif

#ifdef KERNEL_append_shorts
RUN(12, 4000) {
  struct Writer W = {In->Out, 0};
  putShorts(&W, In->Ints, N);
  return W.Length;
}
#endif

#ifdef KERNEL_append_shorts_tiny
RUN(12, 2000) {
  struct Writer W = {In->Out, 0};
  for (size_t I = 0; I < N; ++I)
    putShorts(&W, In->Ints + I, 1 + I % 3);
  return W.Length;
}
#endif

#if defined KERNEL_blend_grid || defined KERNEL_blend_grid_tiny
struct Grid {
  int Rows, Columns, Stride;
  int *Cell;
};

KERNEL void blendRow(struct Grid *G, const int *Row) {
#ifdef IDEAL
  struct Grid Copy = *G;
  G = &Copy;
#endif
  for (int R = 0; R < G->Rows; R++)
    for (int C = 0; C < G->Columns; C++)
      G->Cell[R * G->Stride + C] = (G->Cell[R * G->Stride + C] + Row[C]) >> 1;
}
#endif

#ifdef KERNEL_blend_grid
RUN(12, 500) {
  struct Grid G = {8, N, N + 4, In->Out};
  blendRow(&G, In->Ints);
  return 0;
}
#endif

#ifdef KERNEL_blend_grid_tiny
RUN(12, 1000) {
  for (size_t I = 0; I < N; ++I) {
    struct Grid G = {2, 1 + I % 3, 4, (int *)In->Out + 8 * I};
    blendRow(&G, In->Ints + I);
  }
  return 0;
}
#endif

#ifdef KERNEL_unpack_samples
struct BitReader {
  const uint8_t *Next;
  uint32_t Window;
  int Available;
};

struct Channel {
  int *Sample;
  int Length, Depth, Bias;
};

static int readBits(struct BitReader *R, int Count) {
  while (R->Available < Count) {
    R->Window = R->Window << 8 | *R->Next++;
    R->Available += 8;
  }
  R->Available -= Count;
  return R->Window >> R->Available & ((1U << Count) - 1);
}

KERNEL void unpackChannel(struct Channel *C, struct BitReader *R) {
#ifdef IDEAL
  struct BitReader Reader = *R;
  int *Sample = C->Sample;
  int Length = C->Length, Depth = C->Depth, Bias = C->Bias;
  for (int I = 0; I < Length; I++)
    Sample[I] = readBits(&Reader, Depth) - Bias;
  *R = Reader;
#else
  for (int I = 0; I < C->Length; I++)
    C->Sample[I] = readBits(R, C->Depth) - C->Bias;
#endif
}

RUN(12, 4000) {
  struct BitReader R = {In->Bytes, 0, 0};
  struct Channel C = {In->Out, N, 12, 2048};
  unpackChannel(&C, &R);
  return (R.Next - In->Bytes) * 8 - R.Available;
}
#endif
