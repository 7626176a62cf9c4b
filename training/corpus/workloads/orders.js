// An order book: objects, closures, arrays, strings, regular expressions, JSON.
var seed = 1;
function random(n) { seed = seed * 16807 % 2147483647; return seed % n; }
var names = 'bolt nut washer hinge bracket spring lever gasket'.split(' ');
function Order(id) {
  this.id = id;
  this.item = names[random(names.length)] + '-' + random(30);
  this.price = random(10000) / 100;
  this.count = 1 + random(9);
  this.date = new Date(Date.UTC(2020, random(12), 1 + random(28))).toISOString();
}
Order.prototype.total = function() { return this.price * this.count; };
Object.defineProperty(Order.prototype, 'month', {
  get: function() { return parseInt(this.date.slice(5, 7), 10); }
});
function memo(f) {
  var cache = {};
  return function(x) { return x in cache ? cache[x] : (cache[x] = f.call(null, x)); };
}
var title = memo(function(s) {
  return s.replace(/^(\w)(\w+)-(\d+)$/, function(all, a, b, n) {
    return a.toUpperCase() + b + ' no. ' + n;
  });
});
function evaluate(text) {
  var stack = [];
  text.match(/\d+(?:\.\d+)?|[-+*]/g).forEach(function(token) {
    switch (token) {
    case '+': stack.push(stack.pop() + stack.pop()); break;
    case '*': stack.push(stack.pop() * stack.pop()); break;
    default: stack.push(Number(token));
    }
  });
  if (stack[0] > 850) throw new RangeError('over the limit: ' + stack[0]);
  return stack[0];
}
var orders = [], groups = {}, refused = 0, hash = 0;
for (var i = 0; i < 700; i++) orders.push(new Order(i));
orders.sort(function(a, b) { return a.month - b.month || b.total() - a.total(); });
orders.filter(function(o) { return o.count !== 3; }).forEach(function(o) {
  (groups[title(o.item)] = groups[title(o.item)] || []).push(o);
  try { evaluate([o.price, o.count, '* 2 +'].join(' ')); } catch (e) { refused++; }
});
var text = JSON.stringify(groups, null, 1), copy = JSON.parse(text);
for (i = 0; i < 20000; i++) hash = (hash << 5) - hash + text.charCodeAt(i) | 0;
Object.keys(copy).sort().forEach(function(key) {
  var sum = copy[key].map(function(o) { return o.price; })
                .reduce(function(a, b) { return a + b; }, 0);
  print(encodeURIComponent(key), sum.toFixed(2), Math.round(Math.sqrt(sum)), key.indexOf('no'));
});
for (var key in groups) if (groups[key].length < 2) delete groups[key];
print(refused, hash.toString(16), typeof groups, orders.splice(5, 10).concat(names).length);
