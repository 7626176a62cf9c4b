int countSteps(long long Value) {
  int Steps = 0;
  for (; Value != 1; ++Steps)
    Value = Value % 2 ? ODD_FACTOR * Value + 1 : Value / 2;
  return Steps;
}
