// What the functions of unwinding.py call.

#ifndef LAYLINE_UNWINDING_H
#define LAYLINE_UNWINDING_H

/// What step throws.
struct Thrown {};
/// What a program throws itself.
struct Raised {};

/// Returns a number below 8. It may take a backtrace, or throw. Site tells the
/// calls in a program apart, and Value goes into the result of the trial.
unsigned step(unsigned Site, unsigned Value);
/// Like step, but it never throws.
void note(unsigned Site, unsigned Value) noexcept;
/// Writes to the first and the last byte, so that the memory has to exist.
void fill(char *Bytes, unsigned Size) noexcept;

/// Paths without a frame use only Keys. If they used Globals too, its address
/// would take a callee-saved register from the entry on.
extern unsigned Globals[8], Keys[8];

namespace {
struct Cleanup {
  unsigned Site, Value;
  ~Cleanup() { note(Site, Value); }
};
} // namespace

/// X and Y are below 8.
typedef unsigned Function(unsigned X, unsigned Y);
#define FUNCTION(Name)                                                         \
  __attribute__((noinline)) static unsigned Name(unsigned X, unsigned Y)

#include "builds.h"

#endif
