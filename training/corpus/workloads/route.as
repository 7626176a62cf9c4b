// Shortest paths on a map of towns: classes, handles, arrays and strings.
enum Kind { Village, Town, City }
interface Named { string label() const; }
funcdef bool Test(const Place @);
class Place : Named {
  int id; float x, y; Kind kind; double distance = 1e9; bool done = false;
  array<Place @> roads;
  Place(int i) { id = i; x = random(1000); y = random(1000); kind = Kind(random(3)); }
  double to(const Place &in other) const { return (x - other.x) ** 2 + (y - other.y) ** 2; }
  string label() const {
    switch (kind) {
    case Village: return "village " + id;
    case Town: return "town " + id;
    }
    return "city " + formatInt(id, "0", 4);
  }
}
uint seed = 1;
int random(uint n) { seed = seed * 1103515245 + 12345; return (seed >> 16) % n; }
int count(array<Place @> &places, Test @test) {
  int n = 0;
  for (uint i = 0; i < places.length(); i++) if (test(places[i])) n++;
  return n;
}
void main() {
  array<Place @> places;
  for (int i = 0; i < 600; i++) places.insertLast(Place(i));
  for (int i = 0; i < 3000; i++) places[random(600)].roads.insertLast(places[random(600)]);
  places[0].distance = 0;
  array<string> report;
  while (true) {
    Place @best = null;
    for (uint i = 0; i < places.length(); i++)
      if (!places[i].done && (best is null || places[i].distance < best.distance))
        @best = places[i];
    if (best is null) break;
    best.done = true;
    for (uint i = 0; i < best.roads.length(); i++) {
      Place @next = best.roads[i];
      double through = best.distance + best.to(next);
      next.distance = through < next.distance ? through : next.distance;
    }
    Named @named = best;
    report.insertLast(named.label().substr(0, 12) + ": " + best.distance);
  }
  report.sortAsc();
  for (uint i = 0; i < report.length(); i++) print(report[i]);
  print("" + count(places, function(p) { return p.kind == City; }));
}
