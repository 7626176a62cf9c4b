// Makes RSA keys of several sizes, and encrypts and decrypts a number.
#include "tommath.h"

int main(void) {
  mp_int P, Q, N, Order, E, D, M;
  mp_err Error = mp_init_multi(&P, &Q, &N, &Order, &E, &D, &M, NULL);
  mp_set(&E, 65537);
  for (int Power = 100; Power <= 400; Power += 100) {
    char Text[1024];
    mp_set(&P, 3);
    mp_set(&Q, 5);
    Error = Error || mp_expt_u32(&P, Power, &P) || mp_expt_u32(&Q, Power, &Q) ||
            mp_prime_next_prime(&P, 0, MP_NO) ||
            mp_prime_next_prime(&Q, 0, MP_NO) || mp_mul(&P, &Q, &N) ||
            mp_decr(&P) || mp_decr(&Q) || mp_lcm(&P, &Q, &Order) ||
            mp_invmod(&E, &Order, &D) || mp_sqrt(&N, &M) ||
            mp_exptmod(&M, &E, &N, &M) || mp_exptmod(&M, &D, &N, &M) ||
            mp_to_radix(&M, Text, sizeof Text, NULL, 10);
    if (Error)
      return 1;
    puts(Text);
  }
}
