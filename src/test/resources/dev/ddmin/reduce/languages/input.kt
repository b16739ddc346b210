package depot

import kotlin.math.min

const val LIMIT = 4 * 10

enum class State { OPEN, CLOSED }

class Shelf<T>(val name: String) {
    private val items = mutableMapOf<T, Int>()
    var state = State.OPEN

    fun add(item: T, count: Int = 1) {
        items[item] = min(count, LIMIT)
    }

    // A closed shelf has nothing to give.
    fun count(item: T): Int {
        return when (state) {
            State.OPEN -> items[item] ?: 0
            else -> 0
        }
    }
}

fun main() {
    val shelf = Shelf<String>("north")
    shelf.add("nails", 3)
    println("${shelf.name}: ${shelf.count("nails")}")
}
