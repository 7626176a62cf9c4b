-- What `layline tune` runs in the place of chores.lua: routes, a cache and reports.

local Heap = {}
Heap.__index = Heap

function Heap:push(item)
  local at = #self + 1
  while at > 1 and self[at // 2].cost > item.cost do
    self[at], at = self[at // 2], at // 2
  end
  self[at] = item
end

function Heap:pop()
  local first, last, at = self[1], table.remove(self), 1
  while 2 * at <= #self do
    local child = 2 * at
    if child < #self and self[child + 1].cost < self[child].cost then child = child + 1 end
    if last.cost <= self[child].cost then break end
    self[at], at = self[child], child
  end
  if #self > 0 then self[at] = last end
  return first
end

local function shortest(side)
  local open, done = setmetatable({}, Heap), {}
  open:push { x = 1, y = 1, cost = 0 }
  while true do
    local here = open:pop()
    local key = here.x .. "," .. here.y
    if here.x == side and here.y == side then return here.cost end
    if not done[key] then
      done[key] = true
      for _, step in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do
        local x, y = here.x + step[1], here.y + step[2]
        if math.min(x, y) >= 1 and math.max(x, y) <= side then
          open:push { x = x, y = y, cost = here.cost + 1.5 + math.sin(x * y) }
        end
      end
    end
  end
end

local function memoize(f)
  local known = {}
  return function(key)
    known[key] = known[key] or f(key)
    return known[key]
  end
end

local initials = memoize(function(name)
  return (name:gsub("(%a)%a*%A*", string.upper))
end)

local counts = {}
for line in io.lines(arg[1] .. "/data.csv") do
  local ok, name = pcall(string.match, line, '^[%w-]+,%x+,"?([^,"]+)')
  if ok and name then
    local key = initials(name)
    counts[key] = (counts[key] or 0) + 1
  end
end
local rows = {}
for key, count in pairs(counts) do rows[#rows + 1] = ("%5d %s"):format(count, key) end
table.sort(rows, function(a, b) return a > b end)
print(table.concat(rows, "\n", 1, 20))
print(("%.3f"):format(shortest(120)))
