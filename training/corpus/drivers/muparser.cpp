// Integrates each formula on standard input over x.
#include "muParser.h"
#include <iostream>

int main() {
  double X, Y = 2.5;
  mu::Parser Parser;
  Parser.DefineVar("x", &X);
  Parser.DefineVar("y", &Y);
  for (std::string Line; std::getline(std::cin, Line);) {
    Parser.SetExpr(Line);
    double Sum = 0;
    for (X = 0.05; X < 5; X += 0.05)
      Sum += Parser.Eval();
    std::cout << (Sum > 0) << '\n';
  }
}
