// What a kernel and the driver know of each other. See docs/kernels.md.
//
// Each kernel stands between `#ifdef KERNEL_name` and `#endif`, and is compiled
// alone, so that no other kernel changes what is inlined into it.

#ifndef LAYLINE_BENCHMARKS_KERNELS_KERNEL_H
#define LAYLINE_BENCHMARKS_KERNELS_KERNEL_H

#include <stddef.h>
#include <stdint.h>

enum {
  /// A call's `At` is below this. It is more random data than a branch
  /// predictor can learn.
  Positions = 1 << 18,
  /// The elements of each array, so a call may read 65,536 from `At`.
  InputLength = Positions + (1 << 16),
  OutBytes = 1 << 18,
};

/// All copies of a kernel share one input, so only their code differs.
struct Input {
  const uint32_t *Words;  ///< Random bits.
  const uint8_t *Bytes;   ///< Random bits.
  const int32_t *Ints;    ///< Random, from -1000 to 999.
  const uint32_t *Sorted; ///< Rises by 0 to 3 at random.
  const float *Floats;    ///< Random, from 0 to 1.
  const double *Doubles;  ///< Random, from 0 to 1.
  const char *Text;       ///< Lines of random words, with some punctuation.
  const char *Numbers;    ///< Lines of integers, with commas between them.
  void *Out;   ///< Zero at the start of a sample, and part of its checksum.
  void *State; ///< What PREPARE returned, or null.
};

#ifdef __cplusplus
#define EXPORT extern "C"
#else
#define EXPORT
#endif
#define UNUSED __attribute__((unused))

/// Keeps a function from seeing its arguments, as if another file called it.
#define KERNEL __attribute__((noinline))

/// Heads the function that is timed, which returns something that depends on
/// all its work. `N` is at most \p Short or \p Long. `At` moves on by `N` with
/// each call: a kernel that branches on its data reads from there, and any
/// other reads from the start, which stays in the cache.
#define RUN(Short, Long)                                                       \
  EXPORT const size_t KernelLengths[] = {Short, Long};                         \
  EXPORT uint64_t kernelRun(UNUSED const struct Input *In, UNUSED size_t At,   \
                            UNUSED size_t N)

/// Heads an optional function that builds `In->State`, untimed, for calls of at
/// most `N`. One copy builds it for all, so it must hold no pointer to code,
/// and no result may depend on what an earlier call did to it.
#define PREPARE                                                                \
  EXPORT void *kernelPrepare(UNUSED const struct Input *In, UNUSED size_t N)

/// For the hand-fixed forms. The wide product is exact for 32-bit dividends.
#ifdef IDEAL
#define TOSS(Condition) __builtin_unpredictable(Condition)
#define DIV(X, D)                                                              \
  ((uint32_t)((unsigned __int128)(uint32_t)(X) * (UINT64_MAX / (D) + 1) >> 64))
#define MOD(X, D) ((X) - DIV(X, D) * (D))
/// A handler of an interpreter. The kernel defines DISPATCH.
#define CASE(Name) Do##Name:
#define NEXT_CASE DISPATCH
#else
#define TOSS(Condition) (Condition)
#define DIV(X, D) ((X) / (D))
#define MOD(X, D) ((X) % (D))
#define CASE(Name) case Name:
#define NEXT_CASE break
#endif

/// Scales a random word to a number below \p Limit, without a slow division.
static inline uint32_t below(uint32_t Word, size_t Limit) {
  return (uint64_t)Word * Limit >> 32;
}

static inline uint64_t bitsOf(double Value) {
  uint64_t Bits;
  __builtin_memcpy(&Bits, &Value, sizeof Bits);
  return Bits;
}

#endif // LAYLINE_BENCHMARKS_KERNELS_KERNEL_H
