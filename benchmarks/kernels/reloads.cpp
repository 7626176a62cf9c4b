// Fields and bounds that are loaded on each turn, because a store may alias
// them.

#include "Kernel.h"

#ifdef KERNEL_threshold_vector
#include <vector>

struct Image {
  std::vector<uint8_t> Grey, Mask;
  int Threshold;

  KERNEL void segment() {
#ifdef IDEAL
    const uint8_t *Grey = this->Grey.data();
    uint8_t *Mask = this->Mask.data();
    int Threshold = this->Threshold;
    for (size_t I = 0, N = this->Grey.size(); I < N; ++I)
#else
    for (size_t I = 0; I < Grey.size(); ++I)
#endif
      Mask[I] = Grey[I] > Threshold ? 255 : 0;
  }
};

PREPARE {
  auto *All = new Image[8];
  for (size_t I = 0; I < 8; ++I) {
    size_t Length = N - I * N / 16;
    All[I] = {{In->Bytes, In->Bytes + Length}, std::vector<uint8_t>(Length), 0};
  }
  return All;
}

// The images are made beforehand, so that no allocation is timed.
RUN(32, 8000) {
  Image *P = static_cast<Image *>(In->State);
  for (int Left = 7; Left && P->Grey.size() > N; --Left)
    ++P;
  P->Threshold = In->Bytes[At];
  P->segment();
  uint64_t Ends[2];
  __builtin_memcpy(&Ends[0], P->Mask.data(), 8);
  __builtin_memcpy(&Ends[1], P->Mask.data() + P->Mask.size() - 8, 8);
  return Ends[0] * 31 + Ends[1];
}
#endif
