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

#ifdef KERNEL_settings_scanner
#include <string_view>

struct Settings {
  uint32_t Sections = 0, Keys = 0, Digest = 0;
};

KERNEL Settings scanSettings(std::string_view Text) {
  Settings Found;
  uint32_t Section = 0, Hash = 0;
  size_t Pos = 0;
#ifdef IDEAL
#define NEXT                                                                   \
  if (Pos == Text.size())                                                      \
    return Found;                                                              \
  C = Text[Pos++]
  unsigned char C;
LineStart:
  NEXT;
  if (C == '[') {
    Section = 0;
    goto Header;
  }
  if (C == ';')
    goto Skip;
  if (C <= ' ')
    goto LineStart;
  Hash = Section + C;
Key:
  NEXT;
  if (C == '\n')
    goto LineStart;
  if (C != '=') {
    Hash = Hash * 33 + C;
    goto Key;
  }
  ++Found.Keys;
Value:
  NEXT;
  if (C != '\n') {
    Hash += C;
    goto Value;
  }
  Found.Digest ^= Hash;
  goto LineStart;
Header:
  NEXT;
  if (C != ']') {
    Section = Section * 33 + C;
    goto Header;
  }
  ++Found.Sections;
Skip:
  NEXT;
  if (C != '\n')
    goto Skip;
  goto LineStart;
#else
  enum class Place : uint8_t { LineStart, Header, Key, Value, Skip };
  Place Where = Place::LineStart;
  while (Pos < Text.size()) {
    unsigned char C = Text[Pos++];
    if (Where == Place::LineStart) {
      if (C == '[') {
        Section = 0;
        Where = Place::Header;
      } else if (C == ';') {
        Where = Place::Skip;
      } else if (C > ' ') {
        Hash = Section + C;
        Where = Place::Key;
      }
    } else if (Where == Place::Header) {
      if (C == ']') {
        ++Found.Sections;
        Where = Place::Skip;
      } else {
        Section = Section * 33 + C;
      }
    } else if (Where == Place::Key) {
      if (C == '=') {
        ++Found.Keys;
        Where = Place::Value;
      } else if (C == '\n') {
        Where = Place::LineStart;
      } else {
        Hash = Hash * 33 + C;
      }
    } else if (Where == Place::Value) {
      if (C == '\n') {
        Found.Digest ^= Hash;
        Where = Place::LineStart;
      } else {
        Hash += C;
      }
    } else if (C == '\n') {
      Where = Place::LineStart;
    }
  }
  return Found;
#endif
}

PREPARE {
  static const char *const Lines[] = {"[display]\n",
                                      "width=1280\n",
                                      "  title=Quarterly report\n",
                                      "; Sizes are in points.\n",
                                      "\n",
                                      "autosave_interval=300\n",
                                      "[fonts.body] ; optional\n",
                                      "family=Old Style Serif\n"};
  static char Text[InputLength];
  const char *Rest = "";
  for (size_t I = 0; I < InputLength; ++I) {
    if (!*Rest)
      Rest = Lines[In->Words[I] % 8];
    Text[I] = *Rest++;
  }
  return Text;
}

RUN(32, 8000) {
  Settings S = scanSettings({static_cast<char *>(In->State) + At, N});
  return uint64_t(S.Digest) << 32 | S.Sections << 16 | S.Keys;
}
#endif
