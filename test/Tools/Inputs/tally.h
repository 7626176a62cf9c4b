#ifndef HINT
#define HINT
#endif

void report_error(const char *Message);
void keep(int Value);
int tally(const int *Values, int Count);
