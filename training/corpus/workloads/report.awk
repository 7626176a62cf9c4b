# Word statistics, a concordance and a re-filled copy of a text.
function insert(a, n, x,    i) {
  for (i = n; i > 0 && (count[a[i]] < count[x] || count[a[i]] == count[x] && a[i] > x); i--)
    a[i + 1] = a[i]
  a[i + 1] = x
}
function fill(word) {
  if (length(line) + length(word) >= 60) { print line; line = "" }
  line = line == "" ? word : line " " word
}
function gcd(a, b) { return b ? gcd(b, a % b) : a }
/^[ \t]*$/ { paragraphs++; next }
/[0-9]+(\.[0-9]+)?/ { match($0, /[0-9]+/); total += substr($0, RSTART, RLENGTH) }
$1 ~ /^[A-Z][a-z]+$/ && NF > 3 { starts[$1]++; $2 = toupper($2) }
{
  text = tolower($0)
  gsub(/[^a-z' ]+/, " ", text)
  n = split(text, words, " ")
  for (i = 1; i <= n; i++) {
    w = words[i]
    sub(/(ing|ed|'s)$/, "", w)
    if (!(w in count)) first[w] = NR
    count[w]++
    pairs[previous, w]++
    previous = w
    if (index(w, "e")) withE++
  }
  if (NR % 5 == 0) for (i = 1; i <= NF; i++) fill($i)
  sum += NF; squares += NF ^ 2
  if (length > longest) longest = length
}
END {
  for (w in count) if (count[w] > 8) insert(top, ranked++, w); else delete first[w]
  for (i = 1; i <= ranked; i++)
    printf "%4d %-16s %6d %6.2f%% %s\n", i, top[i], count[top[i]], 100 * count[top[i]] / sum, sprintf("line %d", first[top[i]])
  for (p in pairs) if (pairs[p] > 4) { split(p, part, SUBSEP); common += length(part[2]) }
  print paragraphs, total, withE, common, longest, gcd(sum, NR), sqrt(squares / NR), int(log(sum))
}
