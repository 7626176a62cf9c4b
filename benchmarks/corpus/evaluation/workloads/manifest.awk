# Turns a list of words into the Ninja manifest of a project with many libraries.

BEGIN {
  print "warnings = -Wall -Wextra"
  print "rule cc\n  command = cc $warnings $flags -c $in -o $out\n  description = CC $out"
  print "rule generate\n  command = generate --name=$name >$out"
  print "rule archive\n  command = ar rcs $out $in"
}

!/^[a-z]+$/ || NR % 5 { next }

count++ % 40 == 0 {
  finishLibrary()
  previous = header
  library = $0
  header = "include/" library ".h"
  print "build " header ": generate\n  name = " library
}

{
  source = "src/" library "/" $0 ".c"
  object = "obj/" library "/" $0 ".o"
  print "build " source ": phony"
  print "build " object ": cc obj/../" source " | " header " || " previous
  print "  flags = -O2 -Iinclude -DMODULE=" toupper(library) " $\n    -DUNIT=" count
  objects = objects " " object
}

END {
  finishLibrary()
  print "build all: phony" archives "\ndefault all"
}

function finishLibrary() {
  if (objects == "")
    return
  print "build lib/" library ".a: archive" objects
  archives = archives " lib/" library ".a"
  objects = ""
}
