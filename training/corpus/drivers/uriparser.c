// Resolves and normalises each link on standard input, as a crawler does.
#include "uriparser/Uri.h"
#include <stdio.h>

int main(void) {
  UriUriA Base, Link, Target;
  uriParseSingleUriA(&Base, "https://site.example/docs/guide/index.html", NULL);
  for (char Line[512], Text[1024]; scanf("%511s", Line) == 1;) {
    if (uriParseSingleUriA(&Link, Line, NULL) ||
        uriAddBaseUriA(&Target, &Link, &Base))
      return 1;
    uriNormalizeSyntaxA(&Target);
    uriToStringA(Text, &Target, sizeof Text, NULL);
    UriQueryListA *Query;
    if (Target.query.first &&
        !uriDissectQueryMallocA(&Query, NULL, Target.query.first,
                                Target.query.afterLast))
      uriFreeQueryListA(Query);
    puts(Text);
    uriFreeUriMembersA(&Target);
    uriFreeUriMembersA(&Link);
  }
}
