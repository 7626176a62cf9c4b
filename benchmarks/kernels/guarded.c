// Guarded stores to globals and fields, which can stay in registers until the
// loop ends. Little is gained where the guard is predictable.

#include "Kernel.h"

#if defined KERNEL_late_totals || defined KERNEL_late_totals_rare ||           \
    defined KERNEL_late_totals_rare_medium
long Seen, Late;

KERNEL void audit(const int *Delay, size_t N, int Bound) {
#ifdef IDEAL
  long *SeenHome = &Seen, *LateHome = &Late, Seen = *SeenHome, Late = *LateHome;
#endif
  for (size_t I = 0; I < N; ++I) {
    ++Seen;
    if (Delay[I] > Bound)
      Late += Delay[I];
  }
#ifdef IDEAL
  *SeenHome = Seen, *LateHome = Late;
#endif
}
#endif

#ifdef KERNEL_late_totals
RUN(12, 8000) {
  Seen = Late = 0;
  audit(In->Ints + At, N, 0);
  return Seen + Late;
}
#endif

#ifdef KERNEL_late_totals_rare
RUN(12, 8000) {
  Seen = Late = 0;
  audit(In->Ints + At, N, 997);
  return Seen + Late;
}
#endif

#ifdef KERNEL_late_totals_rare_medium
// The loop ends soon after its trial, which is then most of its time.
RUN(60, 200) {
  Seen = Late = 0;
  audit(In->Ints + At, N, 997);
  return Seen + Late;
}
#endif

#if defined KERNEL_port_traffic || defined KERNEL_port_traffic_rare
struct Packet {
  uint16_t Port, Length;
};

struct Traffic {
  uint64_t Packets, Bytes;
};

KERNEL void account(struct Traffic *T, const struct Packet *P,
                    const struct Packet *End, uint16_t Port) {
#ifdef IDEAL
  struct Traffic Sum = *T;
  for (; P < End; ++P) {
    uint64_t Hit = P->Port == Port;
    Sum.Packets += Hit;
    Sum.Bytes += P->Length & -Hit;
  }
  *T = Sum;
#else
  for (; P < End; ++P)
    if (P->Port == Port) {
      T->Packets++;
      T->Bytes += P->Length;
    }
#endif
}

static struct Packet *makePackets(const struct Input *In, size_t Ports) {
  static struct Packet All[InputLength];
  for (size_t I = 0; I < InputLength; ++I)
    All[I] =
        (struct Packet){80 + below(In->Words[I], Ports), 40 + In->Bytes[I]};
  return All;
}

RUN(12, 8000) {
  const struct Packet *P = (struct Packet *)In->State + At;
  account(In->Out, P, P + N, 80);
  return 0;
}
#endif

#ifdef KERNEL_port_traffic
PREPARE { return makePackets(In, 3); }
#endif

#ifdef KERNEL_port_traffic_rare
PREPARE { return makePackets(In, 2000); }
#endif

#ifdef KERNEL_mask_parity
uint32_t Syndrome;

// Each bit has a column, which is the one before it rotated.
KERNEL void addColumns(const uint64_t *Vector, size_t Words, uint32_t Column) {
#ifdef IDEAL
  uint32_t *Home = &Syndrome, Syndrome = *Home;
#endif
  for (size_t I = 0; I < Words; ++I)
    for (uint64_t Bits = Vector[I]; Bits; Bits >>= 1) {
      if (Bits & 1)
        Syndrome ^= Column;
      Column = Column << 1 | Column >> 31;
    }
#ifdef IDEAL
  *Home = Syndrome;
#endif
}

PREPARE {
  static uint64_t Vector[InputLength];
  for (size_t I = 0; I < InputLength; ++I)
    Vector[I] = (uint64_t)In->Words[I] << 32 | In->Words[InputLength - 1 - I];
  return Vector;
}

RUN(2, 120) {
  Syndrome = 0;
  addColumns((uint64_t *)In->State + At, N, 0x04c11db7);
  return Syndrome;
}
#endif

#ifdef KERNEL_dirty_page_census
enum { PageDirty = 1 };

struct Page {
  uint16_t Flags, Used;
};

unsigned long DirtyPages, DirtyBytes;
unsigned OwedFlags;

KERNEL void takeCensus(const struct Page *Pages, int Count) {
#ifdef IDEAL
  unsigned long Dirty = 0, Bytes = 0;
  unsigned Flags = 0;
  for (int I = 0; I < Count; I++) {
    unsigned Mask = -(Pages[I].Flags & PageDirty);
    Dirty += Mask & 1;
    Bytes += Pages[I].Used & Mask;
    Flags |= Pages[I].Flags & Mask;
  }
  DirtyPages += Dirty;
  DirtyBytes += Bytes;
  OwedFlags |= Flags;
#else
  for (int I = 0; I < Count; I++) {
    if (Pages[I].Flags & PageDirty) {
      DirtyPages++;
      DirtyBytes += Pages[I].Used;
      OwedFlags |= Pages[I].Flags;
    }
  }
#endif
}

PREPARE {
  static struct Page Pages[InputLength];
  for (size_t I = 0; I < InputLength; ++I)
    Pages[I] = (struct Page){In->Bytes[I], below(In->Words[I], 4096)};
  return Pages;
}

RUN(12, 8000) {
  DirtyPages = DirtyBytes = OwedFlags = 0;
  takeCensus((struct Page *)In->State + At, N);
  return DirtyPages << 40 | DirtyBytes << 8 | OwedFlags;
}
#endif
