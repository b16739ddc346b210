using System;
using System.Collections.Generic;

namespace Depot
{
    enum State { Open, Closed }

    public class Shelf<T> where T : class
    {
        private readonly List<T> items = new List<T>();
        private State state = State.Open;

        public int Count => items.Count;

        public void Add(T item) { items.Add(item); }

        // Hands out each item, and closes the shelf.
        public IEnumerable<string> Drain(string name)
        {
            lock (items)
            {
                foreach (var item in items)
                {
                    yield return $"{name}: {item}";
                }
            }
            state = State.Closed;
        }
    }
}
