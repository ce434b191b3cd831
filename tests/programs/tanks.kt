// A right solution of tanks. A pile is a list of columns, each from the bottom up.
package boj.gold

fun levelAndFlatten(pile: List<List<Int>>) = pile.mapIndexed { x, column ->
    column.mapIndexed { y, fish ->
        fish + listOfNotNull(pile.getOrNull(x - 1)?.getOrNull(y), pile.getOrNull(x + 1)?.getOrNull(y),
                             column.getOrNull(y - 1), column.getOrNull(y + 1)).map { (it - fish) / 5 }.sum()
    }
}.flatten()

fun roll(block: List<List<Int>>, floor: List<Int>): List<List<Int>> =
    if (block[0].size > floor.size) block + floor.map { listOf(it) }
    else roll(block[0].indices.map { y -> listOf(floor[y]) + block.map { it[y] }.asReversed() },
              floor.drop(block[0].size))

fun fold(pile: List<List<Int>>) =
    (pile.size / 2 until pile.size).map { pile[it] + pile[pile.size - 1 - it].asReversed() }

fun main() {
    val tolerance = readLine()!!.split(" ")[1].toInt()
    var row = readLine()!!.split(" ").map { it.toInt() }
    var rounds = 0
    while (row.sorted().let { it[it.size - 1] - it[0] } > tolerance) {
        val least = row.sorted()[0]
        row = row.map { if (it == least) it + 1 else it }
        row = levelAndFlatten(roll(listOf(row.take(1)), row.drop(1)))
        row = levelAndFlatten(fold(fold(row.map { listOf(it) })))
        rounds++
    }
    // The tests put a mistake here.
    println(rounds)
}
