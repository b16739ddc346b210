require "json"

module Depot
  LIMIT = 4 * 10

  class Shelf
    attr_reader :items

    def initialize(name, items = [])
      @name = name
      @items = items
    end

    def full?
      items.size >= LIMIT
    end

    # Hands out each item, and closes the shelf whatever happens.
    def drain
      items.each { |item| yield item, @name }
    ensure
      @closed ||= true
    end
  end
end

shelf = Depot::Shelf.new("north", [1, 2, 3])
shelf.drain { |item, name| puts "#{name}: #{item}" } unless shelf.full?
