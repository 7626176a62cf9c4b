// Prints each line of standard input in three normal forms.
#include "utf8proc.h"
#include <stdio.h>

static void print(utf8proc_uint8_t *Text) {
  fputs((char *)Text, stdout);
  free(Text);
}

int main(void) {
  for (utf8proc_uint8_t Line[4096]; fgets((char *)Line, sizeof Line, stdin);) {
    print(utf8proc_NFC(Line));
    print(utf8proc_NFD(Line));
    print(utf8proc_NFKC_Casefold(Line));
  }
}
