data class Prices(
    val name: String,
    val price: Int,
)

fun main() {
    val items = listOf(Prices("tea", 3), Prices("cake", 5))
    println(items.filter { it.price > 3 }.joinToString { it.name })
}
