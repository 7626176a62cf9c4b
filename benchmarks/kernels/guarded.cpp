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

#ifdef KERNEL_ledger_statement
#include <vector>

struct Posting {
  enum Side : uint8_t { Debit, Credit };
  uint16_t Account;
  Side Kind;
  int32_t Cents;
};

struct Statement {
  int64_t Balance = 0, Deposits = 0;
  size_t Entries = 0;
};

KERNEL void post(Statement &Into, const Posting *Journal, size_t Count,
                 uint16_t Account) {
#ifdef IDEAL
  Statement Sum = Into;
  for (size_t I = 0; I < Count; ++I) {
    const Posting &P = Journal[I];
    int64_t Ours = P.Account == Account;
    int64_t Cents = P.Cents * Ours;
    int64_t Deposit = Cents * (P.Kind == Posting::Credit);
    Sum.Entries += Ours;
    Sum.Balance += 2 * Deposit - Cents;
    Sum.Deposits += Deposit;
  }
  Into = Sum;
#else
  for (size_t I = 0; I < Count; ++I) {
    const Posting &P = Journal[I];
    if (P.Account != Account)
      continue;
    ++Into.Entries;
    if (P.Kind == Posting::Credit) {
      Into.Balance += P.Cents;
      Into.Deposits += P.Cents;
    } else {
      Into.Balance -= P.Cents;
    }
  }
#endif
}

PREPARE {
  auto *Journal = new std::vector<Posting>;
  for (size_t I = 0; I < InputLength; ++I)
    Journal->push_back({uint16_t(below(In->Words[I], 4)),
                        In->Bytes[I] < 100 ? Posting::Credit : Posting::Debit,
                        In->Ints[I] + 1001});
  return Journal;
}

RUN(12, 8000) {
  Statement S;
  post(S, static_cast<std::vector<Posting> *>(In->State)->data() + At, N, 2);
  return (uint64_t(S.Balance) * 31 + S.Deposits) * 31 + S.Entries;
}
#endif
