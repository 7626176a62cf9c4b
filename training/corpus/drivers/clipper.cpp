// Overlays two layers of plots of land, and draws a margin around the result.
#include "clipper.hpp"
#include <cmath>
#include <iostream>

using namespace ClipperLib;

int main() {
  Clipper Overlay;
  int Count = 0;
  for (double X, Y, Size; std::cin >> X >> Y >> Size; ++Count) {
    Path Plot;
    for (double Angle = X; Angle < X + 6; Angle += 1.6 - Size)
      Plot << IntPoint(1e5 * X + 3000 * Size * cos(Angle),
                       1e5 * Y + 2000 * sin(Angle));
    Overlay.AddPath(Plot, Count % 2 ? ptSubject : ptClip, true);
  }
  for (ClipType Operation : {ctUnion, ctIntersection, ctDifference}) {
    Paths Result;
    Overlay.Execute(Operation, Result, pftNonZero, pftNonZero);
    ClipperOffset Margin;
    Margin.AddPaths(Result, jtMiter, etClosedPolygon);
    Margin.Execute(Result, 150);
    CleanPolygons(Result);
    std::cout << Result.size() << '\n';
  }
}
