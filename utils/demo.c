// A small interpreter for utils/demo: it parses a script into a tree, and walks
// the tree. Like most such code, it is all branches, and many guard errors.

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Counts the primes below a limit, and finds the longest Collatz sequence.
static const char Script[] =
    "n = 2;\n"
    "while (n < 60000) {\n"
    "  d = 2; p = 1;\n"
    "  while (p & d * d < n + 1) { if (n % d == 0) p = 0; d = d + 1; }\n"
    "  c = c + p;\n"
    "  x = n; s = 0;\n"
    "  while (1 < x) {\n"
    "    if (x % 2 == 0) x = x / 2; else x = 3 * x + 1;\n"
    "    s = s + 1;\n"
    "  }\n"
    "  if (m < s) { m = s; b = n; }\n"
    "  n = n + 1;\n"
    "}\n"
    "print c; print b; print m;\n";

enum Kind { Number, Variable, Binary, Assign, Print, If, While, Block };

struct Node {
  enum Kind Kind;
  // A number's value, a variable's index or an operator's first character.
  long Value;
  struct Node *Left, *Right, *Else;
  // The next statement of the same block.
  struct Node *Next;
};

static const char *Cursor = Script;
static long Variables['z' - 'a' + 1];

static void fail(const char *Message) {
  fprintf(stderr, "error: %s\n", Message);
  exit(1);
}

static struct Node *makeNode(enum Kind Kind, long Value, struct Node *Left) {
  struct Node *N = malloc(sizeof(*N));
  if (!N)
    fail("out of memory");
  *N = (struct Node){.Kind = Kind, .Value = Value, .Left = Left};
  return N;
}

static char peek(void) {
  while (isspace(*Cursor))
    ++Cursor;
  return *Cursor;
}

static int consume(const char *Token) {
  if (peek() != *Token || strncmp(Cursor, Token, strlen(Token)) != 0)
    return 0;
  Cursor += strlen(Token);
  return 1;
}

static void expect(const char *Token) {
  if (!consume(Token))
    fail("unexpected token");
}

static long parseVariable(void) {
  if (!islower(peek()))
    fail("expected a variable");
  return *Cursor++ - 'a';
}

static struct Node *parseExpression(int MinPrecedence);

static struct Node *parseOperand(void) {
  if (consume("(")) {
    struct Node *Inner = parseExpression(0);
    expect(")");
    return Inner;
  }
  if (!isdigit(peek()))
    return makeNode(Variable, parseVariable(), NULL);
  long Value = 0;
  while (isdigit(*Cursor))
    Value = 10 * Value + (*Cursor++ - '0');
  return makeNode(Number, Value, NULL);
}

static struct Node *parseExpression(int MinPrecedence) {
  static const struct {
    const char *Token;
    int Precedence;
  } Operators[] = {{"*", 3}, {"/", 3}, {"%", 3},  {"+", 2},
                   {"-", 2}, {"<", 1}, {"==", 1}, {"&", 0}};
  struct Node *Left = parseOperand();
  for (size_t I = 0; I < sizeof(Operators) / sizeof(*Operators);) {
    if (Operators[I].Precedence < MinPrecedence ||
        !consume(Operators[I].Token)) {
      ++I;
      continue;
    }
    Left = makeNode(Binary, *Operators[I].Token, Left);
    Left->Right = parseExpression(Operators[I].Precedence + 1);
    I = 0;
  }
  return Left;
}

static struct Node *parseBlock(char End);

static struct Node *parseStatement(void) {
  struct Node *N;
  if (consume("{")) {
    N = parseBlock('}');
    expect("}");
  } else if (consume("if")) {
    N = makeNode(If, 0, parseOperand());
    N->Right = parseStatement();
    if (consume("else"))
      N->Else = parseStatement();
  } else if (consume("while")) {
    N = makeNode(While, 0, parseOperand());
    N->Right = parseStatement();
  } else if (consume("print")) {
    N = makeNode(Print, 0, parseExpression(0));
    expect(";");
  } else {
    long Index = parseVariable();
    expect("=");
    N = makeNode(Assign, Index, parseExpression(0));
    expect(";");
  }
  return N;
}

static struct Node *parseBlock(char End) {
  struct Node *N = makeNode(Block, 0, NULL);
  for (struct Node **Last = &N->Left; peek() != End; Last = &(*Last)->Next)
    *Last = parseStatement();
  return N;
}

static long evaluate(const struct Node *N) {
  if (N->Kind == Number)
    return N->Value;
  if (N->Kind == Variable)
    return Variables[N->Value];

  long Left = evaluate(N->Left), Right = evaluate(N->Right), Result;
  switch (N->Value) {
  case '+':
    if (__builtin_add_overflow(Left, Right, &Result))
      fail("overflow");
    return Result;
  case '-':
    if (__builtin_sub_overflow(Left, Right, &Result))
      fail("overflow");
    return Result;
  case '*':
    if (__builtin_mul_overflow(Left, Right, &Result))
      fail("overflow");
    return Result;
  case '/':
  case '%':
    if (Right <= 0)
      fail("the divisor must be positive");
    return N->Value == '/' ? Left / Right : Left % Right;
  case '<':
    return Left < Right;
  case '=':
    return Left == Right;
  default:
    return Left && Right;
  }
}

static void execute(const struct Node *N) {
  switch (N->Kind) {
  case Assign:
    Variables[N->Value] = evaluate(N->Left);
    break;
  case Print:
    printf("%ld\n", evaluate(N->Left));
    break;
  case If:
    if (evaluate(N->Left))
      execute(N->Right);
    else if (N->Else)
      execute(N->Else);
    break;
  case While:
    while (evaluate(N->Left))
      execute(N->Right);
    break;
  case Block:
    for (const struct Node *Child = N->Left; Child; Child = Child->Next)
      execute(Child);
    break;
  default:
    fail("expected a statement");
  }
}

int main(void) {
  execute(parseBlock('\0'));
  return 0;
}
