// The memory that the loops of aliasing.py work on.

#ifndef LAYLINE_ALIASING_H
#define LAYLINE_ALIASING_H

typedef unsigned char U8;
typedef unsigned short U16;
typedef unsigned U32;
typedef unsigned long long U64;
typedef float F32;
typedef double F64;

/// Like std::variant. The tag is the member's position.
struct Tagged {
  union {
    U16 AsU16;
    U32 AsU32;
    U64 AsU64;
    F32 AsF32;
    F64 AsF64;
  } Value;
  U8 Tag;
};

/// Its members never change their types.
struct Record {
  U64 Wide, Row[4];
  F64 Real;
  U32 Count, Other;
  F32 Single;
  U16 Narrow, Spare;
};

enum { CellSize = 8, PoolCells = 4, VariantCount = 2 };

#ifdef __cplusplus
#define restrict __restrict
inline void *operator new(__SIZE_TYPE__, void *Place) noexcept { return Place; }
#define CREATE(Type, Place, Value) new (Place) Type(Value)
#define OBJECT(Type, Place) (*__builtin_launder((Type *)(Place)))
extern "C" {
#else
#define CREATE(Type, Place, Value) *(Type *)(Place) = (Value)
#define OBJECT(Type, Place) (*(Type *)(Place))
#endif

extern U16 Narrow;
extern U32 Count;
extern U64 Wide;
extern F64 Real;
extern struct Record Shared;
extern struct Tagged Variants[VariantCount];
/// Raw cells. C may only copy bytes to them, since they have a declared type.
extern U8 Pool[PoolCells * CellSize] __attribute__((aligned(CellSize)));

/// Reads all memory but that behind Own, and changes some globals.
void observe(void);

#ifdef __cplusplus
}
#endif

/// A and B each point to two raw cells, which are on the heap or, in C++, may
/// be in Pool. S and T each point to one of two variants, on the heap or
/// global. R may point to Shared, and P to any U64 that keeps its type. Only
/// Own and Code overlap with nothing. Code has N elements.
#define PARAMETERS                                                             \
  U8 *A, U8 *B, struct Tagged *S, struct Tagged *T, struct Record *R, U64 *P,  \
      U32 *restrict Own, const U32 *restrict Code, int N

typedef U32 Function(PARAMETERS);
#define FUNCTION(Name) static U32 Name(PARAMETERS)

#include "builds.h"

#endif
