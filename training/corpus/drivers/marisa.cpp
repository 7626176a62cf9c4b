// Builds a trie of words, and counts the prefixes and completions of each.
#include "marisa.h"
#include <iostream>
#include <string>

int main() {
  marisa::Keyset Keys;
  for (std::string Word; std::cin >> Word;)
    Keys.push_back(Word.data(), Word.size());
  marisa::Trie Trie;
  Trie.build(Keys);
  Trie.save("words.trie");
  Trie.load("words.trie");
  marisa::Agent Agent;
  long Found = 0;
  for (size_t I = 0; I < Keys.size(); I += 3) {
    Agent.set_query(Keys[I].ptr(), Keys[I].length());
    Found += Trie.lookup(Agent);
    while (Trie.common_prefix_search(Agent))
      ++Found;
    Agent.set_query(Keys[I].ptr(), Keys[I].length());
    while (Trie.predictive_search(Agent))
      ++Found;
  }
  std::cout << Found << '\n';
}
