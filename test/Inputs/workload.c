// A calculator and a hash table: ordinary code, with no header, so that it
// compiles for any target.

typedef __SIZE_TYPE__ size_t;
void *calloc(size_t, size_t);
void free(void *);
int printf(const char *, ...);
int memcmp(const void *, const void *, size_t);
void reportError(const char *);

struct Entry {
  const char *Name;
  unsigned short Length;
  long Value;
};

static struct Entry *Table;
static unsigned Capacity, Count;
static const char *Cursor;

struct Entry *find(const char *Name, unsigned Length) {
  unsigned Hash = 5381;
  for (unsigned I = 0; I < Length; ++I)
    Hash = (Hash << 5) + Hash + Name[I];
  for (;; ++Hash) {
    struct Entry *E = &Table[Hash & (Capacity - 1)];
    if (!E->Name || (E->Length == Length && !memcmp(E->Name, Name, Length)))
      return E;
  }
}

long *variable(const char *Name, unsigned Length) {
  if (2 * Count >= Capacity) {
    struct Entry *Old = Table;
    unsigned OldCapacity = Capacity;
    Capacity = Capacity ? 2 * Capacity : 4;
    Table = calloc(Capacity, sizeof *Table);
    for (unsigned I = 0; I < OldCapacity; ++I)
      if (Old[I].Name)
        *find(Old[I].Name, Old[I].Length) = Old[I];
    free(Old);
  }
  struct Entry *E = find(Name, Length);
  if (!E->Name) {
    *E = (struct Entry){Name, Length, 0};
    ++Count;
  }
  return &E->Value;
}

long expression(void);

long operand(void) {
  while (*Cursor == ' ' || *Cursor == '\t')
    ++Cursor;
  const char *Start = Cursor;
  long Value = 0;
  if (*Cursor >= '0' && *Cursor <= '9') {
    while (*Cursor >= '0' && *Cursor <= '9')
      Value = Value * 10 + *Cursor++ - '0';
  } else if (*Cursor >= 'a' && *Cursor <= 'z') {
    while (*Cursor >= 'a' && *Cursor <= 'z')
      ++Cursor;
    unsigned Length = Cursor - Start;
    if (*Cursor != '=')
      return *variable(Start, Length);
    ++Cursor;
    Value = expression();
    *variable(Start, Length) = Value;
  } else if (*Cursor++ == '(') {
    Value = expression();
    if (*Cursor++ != ')')
      reportError("missing )");
  } else {
    reportError("missing operand");
  }
  return Value;
}

long expression(void) {
  long Value = operand();
  for (;;) {
    switch (*Cursor++) {
    case '+':
      Value += operand();
      break;
    case '-':
      Value -= operand();
      break;
    case '*':
      Value *= operand();
      break;
    case '/': {
      long Divisor = operand();
      if (Divisor)
        Value /= Divisor;
      else
        reportError("division by zero");
      break;
    }
    case '&':
      Value &= operand();
      break;
    case ' ':
      break;
    default:
      --Cursor;
      return Value;
    }
  }
}

int calculate(const char *Text) {
  int Lines = 0;
  for (Cursor = Text; *Cursor; Cursor += *Cursor == ';')
    printf("%d: %ld\n", ++Lines, expression());
  return Lines;
}
