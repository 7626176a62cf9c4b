// Keeps an index of the words of its input in LevelDB: reads, batches of
// writes, deletions, range scans, and the compactions that these cause.

#include "helpers/memenv/memenv.h"
#include "leveldb/db.h"
#include "leveldb/env.h"
#include "leveldb/filter_policy.h"
#include "leveldb/write_batch.h"
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>
#include <queue>
#include <string>

using namespace leveldb;

namespace {
/// Runs background work between requests, so that every run does the same.
class SerialEnv : public EnvWrapper {
  std::queue<std::function<void()>> Jobs;

public:
  using EnvWrapper::EnvWrapper;

  void Schedule(void (*Job)(void *), void *Argument) override {
    Jobs.push([=] { Job(Argument); });
  }

  void catchUp() {
    for (; !Jobs.empty(); Jobs.pop())
      Jobs.front()();
  }
};
} // namespace

static void require(const Status &Result) {
  if (!Result.ok()) {
    std::cerr << Result.ToString() << '\n';
    std::exit(1);
  }
}

static void addWord(DB &Index, const std::string &Word, size_t Position) {
  std::string Previous;
  WriteBatch Batch;
  if (Index.Get({}, "last/" + Word, &Previous).ok() && Position % 4 == 0)
    Batch.Delete("at/" + Word + "/" + Previous);
  Batch.Put("last/" + Word, std::to_string(Position));
  Batch.Put("at/" + Word + "/" + std::to_string(Position), Word);
  require(Index.Write({}, &Batch));
}

static void printCompletions(DB &Index, const std::string &Prefix) {
  std::unique_ptr<Iterator> Cursor(Index.NewIterator({}));
  Cursor->Seek("at/" + Prefix);
  for (int Left = 20; Left && Cursor->Valid(); --Left, Cursor->Next())
    std::cout << Cursor->key().ToString() << '\n';
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  SerialEnv Environment(NewMemEnv(Env::Default()));
  Options Settings;
  Settings.env = &Environment;
  Settings.create_if_missing = true;
  Settings.write_buffer_size = 256 << 10;
  Settings.filter_policy = NewBloomFilterPolicy(10);
  DB *Index;
  require(DB::Open(Settings, "index", &Index));
  size_t Position = 0;
  for (std::string Word; std::cin >> Word; Environment.catchUp()) {
    addWord(*Index, Word, ++Position);
    if (Position % 100 == 0)
      printCompletions(*Index, Word.substr(0, 3));
  }
  delete Index;
}
