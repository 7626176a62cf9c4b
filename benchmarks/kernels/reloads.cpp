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

#ifdef KERNEL_tone_filter
// A second-order filter, whose memory lasts from one block to the next.
class ToneFilter {
  float B0, B1, B2, A1, A2;
  float Z1 = 0, Z2 = 0;

  float step(float X) {
    float Y = B0 * X + Z1;
    Z1 = B1 * X - A1 * Y + Z2;
    Z2 = B2 * X - A2 * Y;
    return Y;
  }

public:
  ToneFilter(float Gain, float A1, float A2)
      : B0(Gain), B1(2 * Gain), B2(Gain), A1(A1), A2(A2) {}

  KERNEL void process(float *To, const float *From, size_t Frames) {
#ifdef IDEAL
    ToneFilter Copy = *this;
    for (size_t I = 0; I < Frames; ++I)
      To[I] = Copy.step(From[I]);
    Z1 = Copy.Z1;
    Z2 = Copy.Z2;
#else
    for (size_t I = 0; I < Frames; ++I)
      To[I] = step(From[I]);
#endif
  }

  float pending() const { return Z1 + Z2; }
};

RUN(16, 4000) {
  ToneFilter Filter(0.0675F, -1.143F, 0.4128F);
  Filter.process(static_cast<float *>(In->Out), In->Floats, N);
  return bitsOf(Filter.pending());
}
#endif
