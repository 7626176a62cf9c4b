// The containers of the C++ standard library.

#include "Kernel.h"

#ifdef KERNEL_vector_push_back
#include <vector>

KERNEL std::vector<int> squares(const int *V, size_t N) {
  std::vector<int> Result;
  for (size_t I = 0; I < N; ++I)
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): it should grow.
    Result.push_back(V[I] * V[I]);
  return Result;
}

RUN(12, 4000) { return squares(In->Ints, N).back(); }
#endif

#ifdef KERNEL_vector_checked_rows
#include <vector>

using Table = std::vector<std::vector<int>>;

KERNEL long total(const Table &Rows, size_t N) {
  long Sum = 0;
  for (size_t I = 0; I < N; ++I)
    for (size_t J = 0; J < N; ++J)
      Sum += Rows.at(I).at(J);
  return Sum;
}

PREPARE {
  auto *Rows = new Table;
  for (size_t I = 0; I < N; ++I)
    Rows->emplace_back(In->Ints + I, In->Ints + I + N);
  return Rows;
}

RUN(6, 80) { return total(*static_cast<const Table *>(In->State), N); }
#endif

#ifdef KERNEL_string_append
#include <string>

KERNEL std::string withoutSpaces(const char *Text, size_t N) {
  std::string Result;
  for (size_t I = 0; I < N; ++I) {
    if (Text[I] == ' ')
      Result += "%20";
    else
      Result += Text[I];
  }
  return Result;
}

RUN(12, 4000) {
  std::string Result = withoutSpaces(In->Text + At, N);
  return Result.size() + Result.back();
}
#endif

#ifdef KERNEL_string_split
#include <string>
#include <vector>

KERNEL std::vector<std::string> split(const std::string &Text, char Separator) {
  std::vector<std::string> Parts;
  size_t Start = 0;
  for (size_t End; (End = Text.find(Separator, Start)) != std::string::npos;
       Start = End + 1)
    Parts.push_back(Text.substr(Start, End - Start));
  Parts.push_back(Text.substr(Start));
  return Parts;
}

RUN(24, 4000) {
  auto Parts = split(std::string(In->Text + At, N), ' ');
  return Parts.size() + Parts.back().size();
}
#endif

#ifdef KERNEL_map_count
#include <map>

KERNEL int mostFrequent(const int *V, size_t N) {
  std::map<int, int> Counts;
  for (size_t I = 0; I < N; ++I)
    ++Counts[V[I] / 4];
  int Most = 0;
  for (const auto &[Value, Count] : Counts)
    if (Count > Most)
      Most = Count;
  return Most;
}

RUN(12, 1000) { return mostFrequent(In->Ints + At, N); }
#endif

#ifdef KERNEL_set_lookup
#include <set>

KERNEL size_t countPresent(const std::set<int> &Set, const int *Keys,
                           size_t N) {
  size_t Count = 0;
  for (size_t I = 0; I < N; ++I)
    Count += Set.count(Keys[I]);
  return Count;
}

PREPARE { return new std::set<int>(In->Ints, In->Ints + N); }

RUN(12, 1000) {
  return countPresent(*static_cast<const std::set<int> *>(In->State),
                      In->Ints + At, N);
}
#endif

#ifdef KERNEL_unordered_map_lookup
#include <unordered_map>

using Prices = std::unordered_map<int, long>;

KERNEL long total(const Prices &Known, const int *Keys, size_t N) {
  long Sum = 0;
  for (size_t I = 0; I < N; ++I) {
    auto Found = Known.find(Keys[I]);
    if (Found != Known.end())
      Sum += Found->second;
  }
  return Sum;
}

PREPARE {
  auto *Known = new Prices;
  for (size_t I = 0; I < N; ++I)
    Known->emplace(In->Ints[I], I);
  return Known;
}

RUN(12, 2000) {
  return total(*static_cast<const Prices *>(In->State), In->Ints + At, N);
}
#endif

#ifdef KERNEL_unordered_map_words
#include <string>
#include <unordered_map>

KERNEL size_t vocabulary(const char *Text, size_t N) {
  std::unordered_map<std::string, int> Counts;
  std::string Word;
  for (size_t I = 0; I < N; ++I) {
    if (Text[I] >= 'a' && Text[I] <= 'z') {
      Word += Text[I];
    } else if (!Word.empty()) {
      ++Counts[Word];
      Word.clear();
    }
  }
  return Counts.size();
}

RUN(32, 4000) { return vocabulary(In->Text + At, N); }
#endif

#ifdef KERNEL_deque_window
#include <deque>

KERNEL long sumOfWindowMaxima(const int *V, size_t N, size_t Width) {
  std::deque<size_t> Window;
  long Sum = 0;
  for (size_t I = 0; I < N; ++I) {
    while (!Window.empty() && V[Window.back()] <= V[I])
      Window.pop_back();
    Window.push_back(I);
    if (Window.front() + Width <= I)
      Window.pop_front();
    Sum += V[Window.front()];
  }
  return Sum;
}

RUN(12, 4000) { return sumOfWindowMaxima(In->Ints + At, N, 8); }
#endif

#ifdef KERNEL_priority_queue_merge
#include <functional>
#include <queue>
#include <vector>

KERNEL long mergeCost(const uint8_t *Sizes, size_t N) {
  std::priority_queue<long, std::vector<long>, std::greater<>> Queue;
  for (size_t I = 0; I < N; ++I)
    Queue.push(Sizes[I]);
  long Cost = 0;
  while (Queue.size() > 1) {
    long Merged = Queue.top();
    Queue.pop();
    Merged += Queue.top();
    Queue.pop();
    Queue.push(Merged);
    Cost += Merged;
  }
  return Cost;
}

RUN(12, 600) { return mergeCost(In->Bytes + At, N); }
#endif
