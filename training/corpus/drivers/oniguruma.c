// Prints the first match of a pattern in each line of standard input.
#include "oniguruma.h"
#include <stdio.h>
#include <string.h>

int main(int Count, char **Arguments) {
  OnigEncoding Encoding = ONIG_ENCODING_UTF8;
  onig_initialize(&Encoding, 1);
  OnigRegex Regex;
  UChar *Pattern = (UChar *)Arguments[1], Line[1024];
  if (onig_new(&Regex, Pattern, Pattern + strlen(Arguments[1]),
               ONIG_OPTION_NONE, Encoding, ONIG_SYNTAX_DEFAULT, NULL))
    return 1;
  OnigRegion *Match = onig_region_new();
  while (fgets((char *)Line, sizeof Line, stdin)) {
    UChar *End = Line + strlen((char *)Line);
    if (onig_search(Regex, Line, End, Line, End, Match, ONIG_OPTION_NONE) >= 0)
      printf("%.*s\n", Match->end[0] - Match->beg[0], Line + Match->beg[0]);
  }
  onig_region_free(Match, 1);
  onig_free(Regex);
}
