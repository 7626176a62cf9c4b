// The memory that the loops of loops.py work on.

#ifndef LAYLINE_LOOPS_H
#define LAYLINE_LOOPS_H

typedef unsigned char U8;
typedef unsigned U32;
typedef unsigned long long U64;

/// No index reaches Room, and no input is longer than Longest.
enum { Room = 1024, Longest = 250 };

/// Out has Room bytes. They may be the fields from Count on, any value of which
/// is harmless.
struct Stream {
  U8 *Out;
  U32 Used, Mask;
  U8 Count, Next, Lift, State;
  U32 Bound;
  U64 Total;
  U8 Bytes[Room];
};

struct Tally {
  U32 Hits, Bits;
  U64 Sum, Last;
};

#ifdef __cplusplus
extern "C" {
#endif
extern U32 Hits;
extern U64 Sum;
extern double Mean;
#ifdef __cplusplus
}
#endif

/// In has Longest + 8 numbers below 1,000. T and Extra are null if none is over
/// 500, and otherwise Extra is as long as In.
#define PARAMETERS                                                             \
  struct Stream *S, const U32 *In, struct Tally *T, const short *Extra, int N

typedef U32 Function(PARAMETERS);
#define FUNCTION(Name) static U32 Name(PARAMETERS)

#include "builds.h"

#endif
