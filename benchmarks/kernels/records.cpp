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

#ifdef KERNEL_slowest_request
#include <vector>

struct Request {
  int64_t Began, Ended;
  uint32_t Client, Route;
};

struct Outlier {
  int64_t Took = -1;
  const Request *Which = nullptr;
};

KERNEL Outlier slowest(const Request *First, const Request *Last) {
  Outlier Worst;
  for (const Request *R = First; R != Last; ++R) {
    int64_t Took = R->Ended - R->Began;
#ifdef IDEAL
    if (__builtin_expect(Took <= Worst.Took, 1))
      continue;
    // The empty assembly keeps the branch from becoming conditional moves.
    __asm__ volatile("");
#endif
    if (Took > Worst.Took)
      Worst = {Took, R};
  }
  return Worst;
}

PREPARE {
  auto *Log = new std::vector<Request>;
  for (uint32_t I = 0; I < InputLength; ++I) {
    int64_t Began = int64_t(In->Sorted[I]) * 1000;
    Log->push_back({Began, Began + below(In->Words[I], 500000), I, I % 40});
  }
  return Log;
}

RUN(12, 4000) {
  const Request *First =
      static_cast<std::vector<Request> *>(In->State)->data() + At;
  Outlier Worst = slowest(First, First + N);
  return Worst.Took << 20 | Worst.Which->Client;
}
#endif
