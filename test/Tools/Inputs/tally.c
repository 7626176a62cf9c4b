// Nearly every value is "an error", which no estimate would guess.
#include "tally.h"

int tally(const int *Values, int Count) {
  for (int I = 0; I < Count; ++I) {
    if (Values[I] < 0) HINT {
      report_error("error: negative value");
      return -2;
    }
#ifdef EDITED
    if (Values[I] == 7)
      keep(0);
#endif
    keep(Values[I]);
  }
  return 0;
}
