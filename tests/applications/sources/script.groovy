import groovy.json.JsonOutput

class Item { String name; BigDecimal price }
def items = (1..20).collect { new Item(name: "item$it", price: it * 1.5) }
String.metaClass.shout = { -> delegate.toUpperCase() + '!' }
println items.findAll { it.price > 20 }*.name*.shout()
println JsonOutput.toJson(items.groupBy { it.name.size() }.collectEntries { k, v -> [k, v.sum { it.price }] })
