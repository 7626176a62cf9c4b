//===- List.cpp - The file of -layline-list -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/List.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral Blanks = " \t";

static std::optional<double> parseNumber(StringRef Text) {
  // Unlike strtod, this does not depend on the host's locale.
  static const Regex Decimal("^[0-9]{1,15}(\\.[0-9]+)?$");
  double Number = 0;
  if (!Decimal.match(Text) || Text.getAsDouble(Number))
    return std::nullopt;
  return Number;
}

static std::optional<double> parseShare(StringRef Text) {
  std::optional<double> Percent =
      Text.consume_back("%") ? parseNumber(Text) : std::nullopt;
  return Percent && *Percent <= 100 ? std::optional(*Percent / 100)
                                    : std::nullopt;
}

/// Rounds, so that a run on like input mostly gives the same line.
static std::string formatNumber(double Number) {
  int Decimals = Number >= 10 ? 0 : Number >= 1 ? 1 : 2;
  std::string Text;
  raw_string_ostream(Text) << format("%.*f", Decimals, Number);
  return Text;
}

std::optional<MeasuredHeat> MeasuredHeat::parse(StringRef Text) {
  auto [First, Rest] = getToken(Text, Blanks);
  std::optional<double> Share = parseShare(First),
                        Calls = parseNumber(Rest.trim());
  if (!Share || !Calls)
    return std::nullopt;
  return MeasuredHeat{*Share, *Calls};
}

std::string MeasuredHeat::str() const {
  return formatNumber(100 * Share) + "% " + formatNumber(Calls);
}

std::optional<SuccessorShares> SuccessorShares::parse(StringRef Text) {
  static const Regex Item("^((default|-?[0-9]+):)?([^:]+)$");
  SmallVector<StringRef> Items, Parts;
  SplitString(Text, Items, Blanks);
  SuccessorShares Result;
  for (StringRef Each : Items) {
    std::optional<double> Share =
        Item.match(Each, &Parts) ? parseShare(Parts[3]) : std::nullopt;
    if (!Share || (Parts[2].empty() && Items.size() > 1))
      return std::nullopt;
    Result.Shares.emplace_back(Parts[2], *Share);
  }
  return Items.empty() ? std::nullopt : std::optional(Result);
}

std::string SuccessorShares::str() const {
  return join(map_range(Shares,
                        [](const auto &Pair) {
                          return Pair.first + (Pair.first.empty() ? "" : ":") +
                                 formatNumber(100 * Pair.second) + "%";
                        }),
              " ");
}

std::string ListEntry::str() const {
  return (Kind + ":" + Function + (Key.empty() ? "" : "/") + Key + "=" + Value +
          (Comment.empty() ? "" : "  # ") + Comment)
      .str();
}

/// \p Text follows the colon.
static Expected<ListEntry> parseEntry(StringRef Kind, StringRef Text) {
  // The name of an operator may have = or / in it, but nothing has #.
  auto [Name, Value] = Text.split('#').first.rsplit('=');
  Value = Value.trim();
  StringRef Key;
  if (Kind == ListEntry::Heat && !MeasuredHeat::parse(Value))
    return createStringError("expected heat:FUNCTION=SHARE% CALLS");
  if (Kind == ListEntry::Skip &&
      (Value.empty() || Value.find_first_of(Blanks) != Value.npos))
    return createStringError("expected skip:FUNCTION=PASS,...");
  if (Kind == ListEntry::Branch) {
    static const Regex IsKey("^[0-9a-f]{6}(\\.[0-9a-f]{3})?$");
    std::tie(Name, Key) = Name.rtrim().rsplit('/');
    if (!IsKey.match(Key) || !SuccessorShares::parse(Value))
      return createStringError("expected branch:FUNCTION/KEY=SHARE%, or "
                               "CASE:SHARE% for each case,");
  }
  if (Name.trim().empty())
    return createStringError("expected a function");
  return ListEntry{Kind, Name.trim().str(), Key.str(), Value.str(), ""};
}

/// LLVM's parser takes any prefix and category, so a slip would do nothing.
static Error checkSetting(StringRef Prefix, StringRef Text) {
  if (Prefix == "version")
    return is_contained({"1", "2"}, Text.trim())
               ? Error::success()
               : createStringError("a version that this Layline cannot read");
  auto [Pattern, Setting] = Text.split('=');
  if (Prefix != "fun" && Prefix != "src")
    return createStringError("expected fun:, src:, heat:, branch: or skip:");
  if (Pattern != Pattern.trim() || Pattern.contains('#'))
    return createStringError("a space or a comment next to the pattern");
  if (!is_contained({"", "off", "force", "hot", "cold", "idle"}, Setting))
    return createStringError("expected =off, =force, =hot, =cold or =idle");
  return Error::success();
}

Error List::parse(StringRef Text) {
  // What LLVM's parser gets: all but the entries, on the same lines.
  std::string Settings;
  bool IsOurs = true;
  auto ParseLine = [&](StringRef Line, unsigned Number) -> Error {
    if (Line.starts_with("[")) {
      IsOurs = Line == "[layline]" || Line == "[*]";
      if (!IsOurs && Line.contains_insensitive(Section))
        return createStringError("expected [layline]");
    } else if (IsOurs && !Line.empty() && !Line.starts_with("#")) {
      auto [Prefix, Rest] = Line.split(':');
      for (StringRef Kind :
           {ListEntry::Heat, ListEntry::Branch, ListEntry::Skip}) {
        if (Prefix != Kind)
          continue;
        Expected<ListEntry> Entry = parseEntry(Kind, Rest);
        if (!Entry)
          return Entry.takeError();
        Entry->Line = Number;
        Entries[Entry->Function].push_back(*Entry);
        return Error::success();
      }
      if (Error E = checkSetting(Prefix, Rest))
        return E;
    }
    Settings += Line;
    return Error::success();
  };
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    if (Error E = ParseLine(Line.trim(), ++Number))
      return createStringError("line " + Twine(Number) + ": " +
                               toString(std::move(E)) + " in '" + Line.trim() +
                               "'");
    Settings += '\n';
  }
  std::string Problem;
  Globs = SpecialCaseList::create(MemoryBuffer::getMemBuffer(Settings).get(),
                                  Problem);
  return Globs ? Error::success() : createStringError(Problem);
}

Expected<List> List::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/true);
  if (!File)
    return createFileError(Path, File.getError());
  auto Refuse = [&](const char *Problem) {
    return createFileError(Path, createStringError(Problem));
  };
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  // LLVM's parser would stop at a NUL, and read on past a lone CR.
  if (Text.contains('\0'))
    return Refuse("it has a NUL byte; save it as UTF-8 text");
  if (Text.count('\r') != Text.count("\r\n"))
    return Refuse("a line ends in CR alone; use LF or CRLF");
  List Result;
  if (Error E = Result.parse(Text))
    return createFileError(Path, std::move(E));
  return Result;
}
