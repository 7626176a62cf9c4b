// Guarded stores to fields, which can stay in registers until the loop ends.
// Little is gained where the guard is predictable.

#include "Kernel.h"

#if defined KERNEL_overload_meter || defined KERNEL_overload_meter_usual
class Meter {
  unsigned Overloads = 0;
  size_t LastOverload = 0;

public:
  KERNEL void feed(const float *Level, size_t N, float Limit) {
#ifdef IDEAL
    unsigned Overloads = this->Overloads;
    size_t LastOverload = this->LastOverload;
#endif
    for (size_t I = 0; I != N; ++I) {
      if (Level[I] <= Limit)
        continue;
      ++Overloads;
      LastOverload = I;
    }
#ifdef IDEAL
    this->Overloads = Overloads;
    this->LastOverload = LastOverload;
#endif
  }

  uint64_t summary() const { return LastOverload << 32 | Overloads; }
};
#endif

#ifdef KERNEL_overload_meter
RUN(12, 8000) {
  Meter M;
  M.feed(In->Floats + At, N, 0.6F);
  return M.summary();
}
#endif

#ifdef KERNEL_overload_meter_usual
RUN(12, 8000) {
  Meter M;
  M.feed(In->Floats + At, N, 0.001F);
  return M.summary();
}
#endif
