// As hazards.c, in C++.

#include "Kernel.h"

#ifdef KERNEL_map_tally
#include <unordered_map>

// operator[] should be inlined into the loop, and its path for a miss should
// not.
KERNEL size_t tally(const int *A, size_t N) {
  std::unordered_map<int, int> M;
  for (size_t I = 0; I < N; I++)
    M[A[I] & 1023]++;
  return M.size();
}

RUN(12, 4096) { return tally(In->Ints + At, N); }
#endif
