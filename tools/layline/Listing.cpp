//===- Listing.cpp - What cost and audit share ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "Program.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;

static constexpr unsigned FormatVersion = 2;

ListingOptions::ListingOptions(Command &Owner)
    : Top("top", cl::value_desc("count"), cl::init(15),
          cl::desc("The rows of the text format (default: 15)"), cl::sub(Owner),
          cl::cat(toolCategory())),
      Owner(Owner), ProfilePath(Owner),
      ChosenFormat("format", cl::value_desc("text|json"),
                   cl::desc("The format (default: by the extension of -o)"),
                   cl::values(clEnumValN(Format::Text, "text", "The costliest"),
                              clEnumValN(Format::JSON, "json", "All")),
                   cl::sub(Owner), cl::cat(toolCategory())) {}

StringRef ListingOptions::basis() const {
  return isProfiled() ? "for the profiled run"
                      : "by estimated frequencies, which are a rough guide";
}

Error ListingOptions::write(Invocation &Call, TextWriter *Text,
                            FieldWriter *Fields,
                            const std::vector<std::string> &Flags) const {
  Call.addInput(ProfilePath);
  if (Error E = Call.prepare())
    return E;
  auto P = Program::load(Call, ProfilePath);
  if (!P)
    return P.takeError();
  Expected<Program::Build> Build = (*P)->costOne(Flags);
  if (!Build)
    return Build.takeError();

  bool AsJSON = ChosenFormat.getNumOccurrences()
                    ? ChosenFormat == Format::JSON
                    : StringRef(Owner.Output).ends_with_insensitive(".json");
  std::string Contents;
  raw_string_ostream OS(Contents);
  if (AsJSON) {
    json::OStream J(OS, /*IndentSize=*/1);
    J.object([&] {
      J.attribute("version", FormatVersion);
      J.attribute("profiled", isProfiled());
      Fields(Build->Cost, Call.units(), J);
    });
    OS << "\n";
  } else {
    Text(Build->Cost, OS);
  }
  return Call.write(Contents);
}

void ListingOptions::writeCost(double Cost, json::OStream &J) const {
  J.attribute("cost", Cost);
  if (isProfiled())
    J.attribute("nanoseconds", Cost);
}

std::string layline::formatTime(double Nanoseconds) {
  for (StringRef Unit : {"ns", "us", "ms"}) {
    if (Nanoseconds < 1000)
      return formatv("{0:F2} {1}", Nanoseconds, Unit);
    Nanoseconds /= 1000;
  }
  return formatv("{0:F2} s", Nanoseconds);
}
