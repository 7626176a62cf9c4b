// Searches, splits and rewrites the lines of its input with everyday patterns.

#include <iostream>
#include <re2/re2.h>
#include <re2/set.h>
#include <string>
#include <vector>

static const char *const Patterns[] = {
    R"(([\w.+-]+)@([\w-]+(?:\.[\w-]+)+))",
    R"((https?|ftp)://([^\s/"<>]+))",
    R"(\b(\d{1,4})[-/.](\d{1,2})\b)",
    R"((?i)\b(love|money|computer|time|life)(s?)\b)",
    R"(\b([A-Z][a-z]+) ([A-Z][a-z]+)\b)",
    R"(^\s*#\s*(define|include|if\w*)\s+(\S+))",
    R"(([A-Za-z_]\w*)\s*\(([^()]*)\))",
    R"(^MA-L,([0-9A-F]{6}),("[^"]*"|[^,]*))",
    R"re(<(\w+)\s+\w+="([^"]*)")re",
    R"((\pL+)(ing|tion|ness)\b)",
};

static void extract(const RE2 &Pattern, const std::vector<std::string> &Lines) {
  size_t Matches = 0, Captured = 0;
  for (re2::StringPiece Rest : Lines) {
    re2::StringPiece First, Second;
    for (; RE2::FindAndConsume(&Rest, Pattern, &First, &Second); ++Matches)
      Captured += First.size() + Second.size();
  }
  std::cout << Pattern.pattern() << ' ' << Matches << ' ' << Captured << '\n';
}

static void classify(const std::vector<std::string> &Lines) {
  RE2::Set Set(RE2::DefaultOptions, RE2::UNANCHORED);
  for (const char *Pattern : Patterns)
    Set.Add(Pattern, nullptr);
  Set.Compile();
  size_t Total = 0;
  std::vector<int> Matched;
  for (const std::string &Line : Lines)
    if (Set.Match(Line, &Matched))
      Total += Matched.size();
  std::cout << Total << '\n';
}

// Compiles a new pattern for each query, as a search box does.
static void lookUp(const std::vector<std::string> &Lines) {
  size_t Found = 0;
  for (size_t I = 0; I + 20 < Lines.size(); I += 20) {
    RE2 Query("(?i)(^|\\W)" + RE2::QuoteMeta(Lines[I].substr(0, 6)) + "\\w*",
              RE2::Latin1);
    for (size_t J = I; J < I + 20; ++J)
      Found += RE2::PartialMatch(Lines[J], Query);
  }
  std::cout << Found << '\n';
}

int main() {
  std::ios::sync_with_stdio(false);
  std::vector<std::string> Lines;
  for (std::string Line; std::getline(std::cin, Line);)
    Lines.push_back(Line);
  for (const char *Pattern : Patterns)
    extract(RE2(Pattern), Lines);
  classify(Lines);
  lookUp(Lines);
  RE2 Number(R"((\d+)(\.\d+)?)");
  for (std::string &Line : Lines)
    if (RE2::GlobalReplace(&Line, Number, "<\\1>"))
      std::cout << Line << '\n';
}
