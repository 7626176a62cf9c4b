// Unsigned 32-bit divisions by constants that need a 33-bit multiplier. On
// x86-64 each can be one wide multiplication.

#include "Kernel.h"

#ifdef KERNEL_count_paths_modulo
class Residue {
  static constexpr uint32_t Modulus = 1000000007;
  uint32_t Value;

public:
  explicit Residue(uint32_t Value) : Value(Value) {}
  Residue operator+(Residue Other) const {
    return Residue(MOD(Value + Other.Value, Modulus));
  }
  uint32_t value() const { return Value; }
};

// Counts the ways up a stair by one or two steps, where some are broken.
KERNEL uint32_t countWays(const uint8_t *Strength, size_t Steps) {
  Residue Before(0), Here(1);
  for (size_t I = 0; I < Steps; ++I) {
    Residue Next = Strength[I] ? Here + Before : Residue(0);
    Before = Here;
    Here = Next;
  }
  return (Here + Before).value();
}

RUN(12, 4000) { return countWays(In->Bytes + At, N); }
#endif

#ifdef KERNEL_season_calendar
// A calendar for climate models, which has no leap years.
struct ModelDate {
  uint32_t Year;
  uint16_t Week, Weekday;
};

template <uint32_t Divisor> static uint32_t divide(uint32_t X) {
#ifdef IDEAL
  // The wide product is exact for every 32-bit dividend.
  return (unsigned __int128)X * (UINT64_MAX / Divisor + 1) >> 64;
#else
  return X / Divisor;
#endif
}

KERNEL ModelDate dateOf(uint32_t Day) {
  uint32_t Year = divide<365>(Day);
  uint32_t Weeks = divide<7>(Day);
  uint32_t FirstWeek = divide<7>(Year * 365);
  return {Year, uint16_t(Weeks - FirstWeek), uint16_t(Day - Weeks * 7)};
}

RUN(12, 4000) {
  auto *Dates = static_cast<ModelDate *>(In->Out);
  for (size_t I = 0; I < N; ++I)
    Dates[I] = dateOf(In->Words[I] >> 8);
  return Dates[N - 1].Year;
}
#endif
