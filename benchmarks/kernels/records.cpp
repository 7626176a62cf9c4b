// Updates that are rare, so that a branch beats a chain of conditional moves.

#include "Kernel.h"

#ifdef IDEAL
#define RARE(Condition) __builtin_expect(Condition, 0)
#else
#define RARE(Condition) (Condition)
#endif

#ifdef KERNEL_best_fit_block
#include <vector>

struct Block {
  uint32_t Offset, Size;
};

struct Fit {
  size_t Index;
  uint32_t Slack;
};

KERNEL Fit bestFit(const std::vector<Block> &Free, size_t From, size_t To,
                   uint32_t Wanted) {
  Fit Best = {To, UINT32_MAX};
  for (size_t I = From; I < To; ++I) {
    uint32_t Size = Free[I].Size;
    if (Size >= Wanted && RARE(Size - Wanted < Best.Slack))
      Best = {I, Size - Wanted};
  }
  return Best;
}

PREPARE {
  auto *Free = new std::vector<Block>;
  for (uint32_t I = 0; I < InputLength; ++I)
    Free->push_back({I << 12, In->Words[I] % 4096});
  return Free;
}

RUN(12, 8000) {
  Fit Best =
      bestFit(*static_cast<std::vector<Block> *>(In->State), At, At + N, 24);
  return Best.Index + Best.Slack;
}
#endif
