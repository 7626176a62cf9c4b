// State machines that dispatch on a state which each arm has just set. Each
// state can jump straight to the next.

#include "Kernel.h"

#ifdef KERNEL_csv_shape
#include <string_view>

struct Shape {
  size_t Fields = 0, Rows = 0, Letters = 0;
};

KERNEL Shape measure(std::string_view Text) {
  Shape S;
  auto EndsField = [&S](char C) {
    if (C != ',' && C != '\n')
      return false;
    ++S.Fields;
    S.Rows += C == '\n';
    return true;
  };
#ifdef IDEAL
#define NEXT                                                                   \
  if (P == Text.end())                                                         \
    return {S.Fields, S.Rows, S.Letters};                                      \
  C = *P++
  auto P = Text.begin();
  char C;
Start:
  NEXT;
  if (C == '"')
    goto Quoted;
  while (!EndsField(C)) {
    ++S.Letters;
    NEXT;
  }
  goto Start;
Quoted:
  NEXT;
  if (C == '"') {
    NEXT;
    if (EndsField(C))
      goto Start;
  }
  ++S.Letters;
  goto Quoted;
#else
  enum class State { Start, Bare, Quoted, Closing };
  State Now = State::Start;
  for (char C : Text) {
    switch (Now) {
    case State::Start:
      if (C == '"') {
        Now = State::Quoted;
      } else if (!EndsField(C)) {
        ++S.Letters;
        Now = State::Bare;
      }
      break;
    case State::Bare:
      if (EndsField(C))
        Now = State::Start;
      else
        ++S.Letters;
      break;
    case State::Quoted:
      if (C == '"')
        Now = State::Closing;
      else
        ++S.Letters;
      break;
    case State::Closing:
      if (EndsField(C)) {
        Now = State::Start;
      } else {
        ++S.Letters;
        Now = State::Quoted;
      }
      break;
    }
  }
  return S;
#endif
}

PREPARE {
  static const char *const Pieces[] = {
      "1024,",  "Lisbon,", "\"Doe, Jane\",",       "2019-04-30,",
      "0.25\n", ",",       "\"a 12\"\" record\",", "delivered\n"};
  static char Text[InputLength];
  const char *Rest = "";
  for (size_t I = 0; I < InputLength; ++I) {
    if (!*Rest)
      Rest = Pieces[In->Words[I] % 8];
    Text[I] = *Rest++;
  }
  return Text;
}

RUN(32, 8000) {
  Shape S = measure({static_cast<char *>(In->State) + At, N});
  return S.Fields << 40 | S.Rows << 20 | S.Letters;
}
#endif
