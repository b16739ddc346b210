import Foundation

let limit = 4 * 10

enum State {
    case open
    case closed
}

struct Shelf<T: Hashable> {
    var items: [T: Int] = [:]
    var state = State.open

    mutating func add(_ item: T, count: Int = 1) {
        items[item] = min(count, limit)
    }

    // A closed shelf has nothing to give.
    func count(of item: T) -> Int {
        guard state == .open else {
            return items[item] ?? 0
        }
        return 0
    }
}

var shelf = Shelf<String>()
shelf.add("nails", count: 3)
print("north: \(shelf.count(of: "nails"))")
