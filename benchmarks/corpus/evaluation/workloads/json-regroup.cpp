// Usage: regroup TIMES <iso_639-3.json
// Reads a list of languages, groups them, and writes and rereads the result.

#include <cstdlib>
#include <iostream>
#include <json/json.h>
#include <memory>
#include <sstream>

static Json::Value parse(const std::string &Text) {
  std::unique_ptr<Json::CharReader> Reader(
      Json::CharReaderBuilder().newCharReader());
  Json::Value Root;
  std::string Errors;
  if (!Reader->parse(Text.data(), Text.data() + Text.size(), &Root, &Errors)) {
    std::cerr << Errors;
    std::exit(1);
  }
  return Root;
}

static Json::Value regroup(const Json::Value &Languages) {
  Json::Value Groups;
  for (const Json::Value &Language : Languages) {
    std::string Name = Language["name"].asString();
    Json::Value &Group = Groups[Language["type"].asString()][Name.substr(0, 1)];
    Group["count"] = Group.get("count", 0).asInt() + 1;
    Json::Value &Member = Group["members"].append(Language);
    Member["length"] = Json::UInt(Name.size());
    Member["common"] = Language.isMember("alpha_2");
  }
  return Groups;
}

int main(int Argc, char **Argv) {
  std::ostringstream Input;
  Input << std::cin.rdbuf();
  for (int Left = Argc > 1 ? std::atoi(Argv[1]) : 1; Left > 0; --Left) {
    Json::Value Groups = regroup(parse(Input.str())["639-3"]);
    Json::StreamWriterBuilder Writer;
    Writer["indentation"] = Left % 2 ? "  " : "";
    std::string Text = Json::writeString(Writer, Groups);
    std::cout << Text << (parse(Text) == Groups) << '\n';
  }
}
