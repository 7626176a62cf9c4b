# Indexes a text by word and prints a report.
proc stem {word} {
  switch -glob -- $word {
    *ing { return [string range $word 0 end-3] }
    *ed { return [string range $word 0 end-2] }
    default { return [string trimright $word s] }
  }
}
proc bump {name key {by 1}} { upvar $name table; dict incr table $key $by }
proc fib {n} { expr {$n < 2 ? $n : [fib [expr {$n - 1}]] + [fib [expr {$n - 2}]]} }
set file [open [lindex $argv 0]]
set counts {}
set number 0
while {[gets $file line] >= 0 && [incr number] < 1200} {
  if {[string trim $line] eq ""} continue
  if {[regexp {([0-9]+)[.,] *(\w*)} $line -> digits word]} { lappend numbered "$word=$digits" }
  regsub -all {[^a-z]+} [string tolower $line] " " line
  foreach word [split $line] {
    if {[string length $word] < 3} continue
    set word [stem $word]
    bump counts $word
    if {![info exists lines($word)]} { set lines($word) {} }
    lappend lines($word) $number
  }
}
close $file
set rows {}
dict for {word n} $counts { if {$n > 2} { lappend rows [list $word $n] } }
foreach row [lsort -integer -decreasing -index 1 $rows] {
  lassign $row word n
  set sum 0.0
  for {set i 0} {$i < [llength $lines($word)]} {incr i} {
    set sum [expr {$sum + [lindex $lines($word) $i]}]
  }
  append out [format "%-14s %4d %8.2f " [string map {a A e E} $word] $n [expr {$sum / $n}]]
  append out [join [lrange $lines($word) 0 4] ,] [subst { [lsearch $lines($word) 7]\n}]
}
puts "$out[fib 15] [catch {dict get $counts no-such-word}]"
