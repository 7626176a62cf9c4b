# Plans production, storage and shipping over a year, as a linear program.

set Factories := 1..6;
set Markets := 1..9;
set Products := 1..3;
set Months := 1..12;

param demand{Markets, Products, Months} := Uniform(5, 40);
param hours{Factories, Products} := Uniform(0.5, 2);
param cost{Factories, Products, Months} := Uniform(8, 14);
param freight{Factories, Markets} := Uniform(1, 6);

var make{Factories, Products, Months} >= 0;
var keep{Factories, Products, 0..12} >= 0, <= 60;
var ship{Factories, Markets, Products, Months} >= 0;

minimize total: sum{f in Factories, p in Products, t in Months}
  (cost[f, p, t] * make[f, p, t] + 0.4 * keep[f, p, t]
   + sum{m in Markets} freight[f, m] * ship[f, m, p, t]);

s.t. capacity{f in Factories, t in Months}:
  sum{p in Products} hours[f, p] * make[f, p, t] <= 125;
s.t. balance{f in Factories, p in Products, t in Months}:
  keep[f, p, t - 1] + make[f, p, t] = keep[f, p, t] + sum{m in Markets} ship[f, m, p, t];
s.t. trucks{f in Factories, m in Markets, t in Months}:
  sum{p in Products} (1 + p / 4) * ship[f, m, p, t] <= 45;
s.t. served{m in Markets, p in Products, t in Months}:
  sum{f in Factories} ship[f, m, p, t] >= demand[m, p, t];

end;
