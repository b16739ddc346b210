local LIMIT = 4 * 10
local Shelf = {}
Shelf.__index = Shelf

function Shelf.new(name)
  return setmetatable({ name = name, items = {} }, Shelf)
end

function Shelf:add(item)
  if #self.items < LIMIT then
    table.insert(self.items, item)
  end
end

-- Hands out each item, the last one first.
function Shelf:drain(visit)
  repeat
    local item = table.remove(self.items)
    visit(self.name .. ": " .. item)
  until #self.items == 0
end

local shelf = Shelf.new("north")
shelf:add("nails")
shelf:drain(print)
