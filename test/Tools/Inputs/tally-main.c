#include "tally.h"

void report_error(const char *Message) {}
void keep(int Value) {}

int main(void) {
  for (int I = 0; I < 1000; ++I) {
    int Value = I < 100 ? 1 : -1;
    tally(&Value, 1);
  }
}
