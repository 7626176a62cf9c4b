// Unsigned 32-bit divisions by constants that need a 33-bit multiplier. On
// x86-64 each can be one wide multiplication.

#include "Kernel.h"

#ifdef KERNEL_weeks_chain
KERNEL uint32_t weeksChain(uint32_t X, uint32_t N) {
  for (uint32_t I = 0; I < N; ++I)
    X = DIV(X, 7) ^ I * 2654435761U;
  return X;
}

RUN(12, 4000) { return weeksChain(In->Words[At], N); }
#endif

#ifdef KERNEL_sales_by_weekday
KERNEL void addByWeekday(int64_t Total[7], const uint32_t *Day,
                         const int32_t *Amount, size_t N) {
  for (size_t I = 0; I < N; ++I)
    Total[MOD(Day[I] + 4, 7)] += Amount[I];
}

RUN(12, 4000) {
  addByWeekday(In->Out, In->Words, In->Ints, N);
  return 0;
}
#endif

#ifdef KERNEL_spell_serials
// Without vowels, a serial number spells no word.
KERNEL char *spell(char *To, uint32_t Serial) {
  do {
    *To++ = "BCDFGHJKLMNPQRSTVWXYZ"[MOD(Serial, 21)];
    Serial = DIV(Serial, 21);
  } while (Serial);
  return To;
}

RUN(4, 2000) {
  char *To = In->Out;
  for (size_t I = 0; I < N; ++I)
    To = spell(To, In->Words[At + I]);
  return To - (char *)In->Out;
}
#endif

#ifdef KERNEL_account_check_digits
static unsigned modulo97(unsigned X) {
#ifdef IDEAL
  // The wide product is exact for every 32-bit dividend.
  return X -
         (unsigned)((unsigned __int128)X * (UINT64_MAX / 97 + 1) >> 64) * 97;
#else
  return X % 97;
#endif
}

// A letter stands for two digits, from 10 to 35.
KERNEL unsigned checkDigits(const char *Account, size_t Length) {
  unsigned Rest = 0;
  for (size_t I = 0; I < Length; I++) {
    char C = Account[I];
    if (C >= 'A')
      Rest = modulo97(Rest * 100 + (C - 'A' + 10));
    else
      Rest = modulo97(Rest * 10 + (C - '0'));
  }
  return 98 - modulo97(Rest * 100);
}

PREPARE {
  static char Accounts[200 * 20];
  for (size_t I = 0; I < sizeof Accounts; ++I)
    Accounts[I] =
        I % 20 < 4 ? 'A' + In->Words[I] % 26 : '0' + In->Words[I] % 10;
  return Accounts;
}

RUN(2, 200) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum = Sum * 101 + checkDigits((char *)In->State + 20 * I, 20);
  return Sum;
}
#endif
