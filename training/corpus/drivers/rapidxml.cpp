// Parses the XML on standard input, and prints it indented.
#include "rapidxml.hpp"
#include "rapidxml_print.hpp"
#include <iostream>

int main() {
  std::string Text, Output;
  std::getline(std::cin, Text, '\0');
  rapidxml::xml_document<> Document;
  Document.parse<rapidxml::parse_full>(Text.data());
  rapidxml::print(std::back_inserter(Output), Document);
  std::cout << Output;
}
