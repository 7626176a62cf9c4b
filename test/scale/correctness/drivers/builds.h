// How the builds of a generated program reach their driver. It is C and C++,
// and includes nothing, which keeps each compile short.
//
// The including header defines the type Function. A driver prints the line
// "BUILD TRIAL: RESULT" for each trial of each build.

#ifndef LAYLINE_BUILDS_H
#define LAYLINE_BUILDS_H

struct Build {
  const char *Name;
  int IsCxx;
  Function *Functions[8]; // Up to the first null.
};

#ifdef __cplusplus
#define IS_CXX 1
#else
#define IS_CXX 0
#endif

#define QUOTE_TOKEN(Token) #Token
#define QUOTE(Macro) QUOTE_TOKEN(Macro)

// A program has no external names, so its builds can be linked together. The
// linker gathers their entries in one section.
#define REGISTER(...)                                                          \
  static const struct Build This = {QUOTE(BUILD), IS_CXX, {__VA_ARGS__}};      \
  __attribute__((used, section("builds"))) static const struct Build *Entry =  \
      &This

#endif
