# Word statistics and path handling with built-in commands only.
set -f
classify() {
  case $1 in
    [0-9]*) kind=number ;;
    *ing | *ed) kind=verb ;;
    [A-Z]*) kind=name ;;
    ? | ?? | ???) kind=short ;;
    *) kind=other; return 1 ;;
  esac
}
options() {
  OPTIND=1
  while getopts vo:n: flag; do
    if [ "$flag" = o ]; then out=${OPTARG##*/}; elif [ "$flag" = n ]; then limit=$OPTARG; fi
  done
}
lines=0 hash=0 longest=
while IFS= read -r line && [ $((lines += 1)) -le 900 ]; do
  [ -n "$line" ] || continue
  set -- $line
  for word; do
    word=${word%[.,;:]}
    classify "$word" || hash=$(((hash * 31 + ${#word}) % 65521))
    eval "count_$kind=\$((\${count_$kind:-0} + 1))"
    if test ${#word} -gt ${#longest}; then longest=$word; fi
  done
  until [ $# -le 2 ]; do shift; done
  options -v -o "src/part$lines/file.c" -n "$lines"
  printf '%5d %-12s %s\n' "$limit" "${out%.c}.o" "${1:-none} ${2+more}"
done <"$1"
set +f
for file in ./*.[ch] ./*/*.c; do [ -f "$file" ] && [ ! -d "$file" ] && echo "${file#./}"; done
for kind in number verb name short other; do eval "echo $kind \$count_$kind"; done >counts.txt
read -r first rest <<END
$longest $hash $(echo "$lines")
END
echo "$first $rest"
