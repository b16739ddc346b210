<?php
namespace Depot;

const LIMIT = 4 * 10;

final class Shelf
{
    private array $items = [];

    public function add(string $name, int $count = 1): void
    {
        $this->items[$name] = min($count, LIMIT);
    }

    // Hands out each item, and empties the shelf whatever happens.
    public function drain(): iterable
    {
        try {
            foreach ($this->items as $name => $count) {
                yield "$name: $count";
            }
        } finally {
            $this->items = [];
        }
    }
}

$shelf = new Shelf();
$shelf->add('nails', 3);
echo implode("\n", [...$shelf->drain()]);
