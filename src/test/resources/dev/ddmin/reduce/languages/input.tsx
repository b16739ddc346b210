import { useState } from "react";

interface Item {
  name: string;
  count?: number;
}

const LIMIT = 4 * 10;

function Row({ item }: { item: Item }) {
  return <li className="row">{item.name}</li>;
}

// Shows the first items, and more on a click.
export function Shelf(props: { items: Item[] }) {
  const [shown, show] = useState(LIMIT);
  return (
    <ul onClick={() => show(shown + LIMIT)}>
      {props.items.slice(0, shown).map((item) => (
        <Row key={item.name} item={item} {...props} />
      ))}
    </ul>
  );
}
