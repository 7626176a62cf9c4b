-- What Lua scripts do: text, data files, objects, coroutines and loading code.

local function read(name, size)
  local file <close> = assert(io.open(arg[1] .. "/" .. name))
  return file:read(size or "a")
end

local function commonWords(text)
  local counts, words = {}, {}
  for word in text:lower():gmatch("%a+") do
    if not counts[word] then words[#words + 1] = word end
    counts[word] = (counts[word] or 0) + 1
  end
  table.sort(words, function(a, b)
    if counts[a] ~= counts[b] then return counts[a] > counts[b] end
    return a < b
  end)
  return words
end

local function editDistance(a, b)
  local row = {}
  for j = 0, #b do row[j] = j end
  for i = 1, #a do
    local diagonal = row[0]
    row[0] = i
    for j = 1, #b do
      local change = diagonal + (a:byte(i) == b:byte(j) and 0 or 1)
      diagonal, row[j] = row[j], math.min(row[j] + 1, row[j - 1] + 1, change)
    end
  end
  return row[#b]
end

-- Enough of JSON for objects, arrays and plain strings.
local function decode(text, at)
  local first, after = text:match("^%s*(.)()", at)
  if first == '"' then return text:match('^([^"]*)"()', after) end
  local result, separator = {}, ","
  while separator == "," do
    local key, value = #result + 1, nil
    if first == "{" then
      key, after = decode(text, after)
      after = text:match("^%s*:()", after)
    end
    value, after = decode(text, after)
    result[key] = value
    separator, after = text:match("^%s*(.)()", after)
  end
  return result, after
end

local function serialize(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = "[" .. serialize(key) .. "]=" .. serialize(item)
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
function Vector:scaled(by) return vector(self.x * by, self.y * by) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end

-- Each actor of a game walks from goal to goal in its own coroutine.
local function play(actorCount, frames)
  local actors, arrivals = {}, 0
  for i = 1, actorCount do
    actors[i] = coroutine.wrap(function()
      local position = vector(0, 0)
      while true do
        local goal = vector(math.random(50), math.random(50))
        while (goal - position):length() > 1 do
          local way = goal - position
          position = position + way:scaled(1 / way:length())
          coroutine.yield()
        end
        arrivals = arrivals + 1
        pcall(function() assert(arrivals % 7 ~= 0, "locked") end)
      end
    end)
  end
  for _ = 1, frames do
    for _, actor in ipairs(actors) do actor() end
  end
  return arrivals
end

math.randomseed(1)
local words = commonWords(read("text.txt", 1500000))
print(#words, table.concat(words, " ", 1, 50))

local distances = 0
for i = 1, 16000 do distances = distances + editDistance(words[i], "seperate") end
print(distances)

local languages = decode(read("data.json"), 1)["639-3"]
local copy = load("return " .. serialize(languages))()
print(#copy, copy[1000].name)

print((read("source.c", 300000):gsub("/%*.-%*/", ""):gsub("[%a_][%w_]*", string.upper)))
print(play(100, 900))
