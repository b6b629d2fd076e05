// How each of the JDK's collections stores its members. Another thread may be changing one while it is read,
// so no index or size is trusted, and every walk ends once enough members have been seen.
#include "tools/watch/record/collections.h"

#include "runtime/jdk/layout.h"
#include "util/c_string.h"

#define UTIL(name) "java/util/" name
#define TYPE(name) "Ljava/util/" name ";"
#define OBJECT "Ljava/lang/Object;"
#define OBJECTS "[" OBJECT
#define HASH_NODE TYPE("HashMap$Node")
#define TREE_NODE TYPE("TreeMap$Entry")
#define CONCURRENT_MAP "concurrent/ConcurrentHashMap"

// clang-format off
LAYOUT(array_list,       UTIL("ArrayList"), OBJECTS "I", elementData, size);
LAYOUT(sub_list,         UTIL("ArrayList$SubList"), TYPE("ArrayList") "II", root, offset, size);
LAYOUT(vector,           UTIL("Vector"), OBJECTS "I", elementData, elementCount);
LAYOUT(array_view,       UTIL("Arrays$ArrayList"), OBJECTS, a);
LAYOUT(copying_list,     UTIL("concurrent/CopyOnWriteArrayList"), OBJECTS, array);
LAYOUT(linked_list,      UTIL("LinkedList"), TYPE("LinkedList$Node") "I", first, size);
LAYOUT(list_node,        UTIL("LinkedList$Node"), OBJECT TYPE("LinkedList$Node"), item, next);
LAYOUT(array_deque,      UTIL("ArrayDeque"), OBJECTS "II", elements, head, tail);
LAYOUT(priority_queue,   UTIL("PriorityQueue"), OBJECTS "I", queue, size);
LAYOUT(array_queue,      UTIL("concurrent/ArrayBlockingQueue"), OBJECTS "II", items, takeIndex, count);
LAYOUT(linked_queue,     UTIL("concurrent/LinkedBlockingQueue"),
       TYPE("concurrent/LinkedBlockingQueue$Node") TYPE("concurrent/atomic/AtomicInteger"), head, count);
LAYOUT(queue_node,       UTIL("concurrent/LinkedBlockingQueue$Node"),
       OBJECT TYPE("concurrent/LinkedBlockingQueue$Node"), item, next);
LAYOUT(atomic_int,       UTIL("concurrent/atomic/AtomicInteger"), "I", value);
LAYOUT(hash_map,         UTIL("HashMap"), "[" HASH_NODE "I", table, size);
LAYOUT(hash_node,        UTIL("HashMap$Node"), OBJECT OBJECT HASH_NODE, key, value, next);
LAYOUT(linked_map,       UTIL("LinkedHashMap"), TYPE("LinkedHashMap$Entry") "I", head, size);
LAYOUT(linked_node,      UTIL("LinkedHashMap$Entry"), OBJECT OBJECT TYPE("LinkedHashMap$Entry"), key, value, after);
LAYOUT(hash_table,       UTIL("Hashtable"), "[" TYPE("Hashtable$Entry") "I", table, count);
LAYOUT(table_node,       UTIL("Hashtable$Entry"), OBJECT OBJECT TYPE("Hashtable$Entry"), key, value, next);
LAYOUT(tree_map,         UTIL("TreeMap"), TREE_NODE "I", root, size);
LAYOUT(tree_node,        UTIL("TreeMap$Entry"), OBJECT OBJECT TREE_NODE TREE_NODE, key, value, left, right);
LAYOUT(concurrent_map,   UTIL(CONCURRENT_MAP), "[" TYPE(CONCURRENT_MAP "$Node") "J[" TYPE(CONCURRENT_MAP "$CounterCell"),
       table, baseCount, counterCells);
LAYOUT(concurrent_node,  UTIL(CONCURRENT_MAP "$Node"), OBJECT OBJECT TYPE(CONCURRENT_MAP "$Node"), key, val, next);
LAYOUT(concurrent_tree,  UTIL(CONCURRENT_MAP "$TreeBin"), TYPE(CONCURRENT_MAP "$TreeNode"), first);
LAYOUT(counter_cell,     UTIL(CONCURRENT_MAP "$CounterCell"), "J", value);
LAYOUT(enum_map,         UTIL("EnumMap"), "[Ljava/lang/Enum;" OBJECTS "I", keyUniverse, vals, size);
LAYOUT(enum_set,         UTIL("RegularEnumSet"), "[Ljava/lang/Enum;J", universe, elements);
LAYOUT(short_list,       UTIL("ImmutableCollections$List12"), OBJECT OBJECT, e0, e1);
LAYOUT(short_set,        UTIL("ImmutableCollections$Set12"), OBJECT OBJECT, e0, e1);
LAYOUT(short_map,        UTIL("ImmutableCollections$Map1"), OBJECT OBJECT, k0, v0);
LAYOUT(fixed_list,       UTIL("ImmutableCollections$ListN"), OBJECTS, elements);
LAYOUT(fixed_set,        UTIL("ImmutableCollections$SetN"), OBJECTS "I", elements, size);
LAYOUT(fixed_map,        UTIL("ImmutableCollections$MapN"), OBJECTS "I", table, size);
LAYOUT(immutables,       UTIL("ImmutableCollections"), OBJECT, EMPTY);
LAYOUT(singleton_list,   UTIL("Collections$SingletonList"), OBJECT, element);
// clang-format on

enum { DEEPEST_TREE = 64, DEEPEST_WRAPPING = 8 };

typedef enum { ENTRIES, KEYS, VALUES } MapPart;

typedef struct {
    Members *members;
    MapPart part;
    int64_t wanted; // how many more members to take
} Reading;

#define INT_FIELD(object, offset) OBJECT_FIELD(int32_t, object, offset)

static void set_size(Reading *reading, int64_t size)
{
    reading->members->size = size < 0 ? 0 : size;
    reading->wanted = size < SHOWN_ELEMENTS ? size : SHOWN_ELEMENTS;
}

static void add(Reading *reading, Ref member)
{
    if (reading->wanted-- > 0)
        reading->members->items[reading->members->count++] = member;
}

static void add_entry(Reading *reading, Ref key, Ref value)
{
    if (reading->part == ENTRIES && reading->wanted > 0)
        reading->members->items[reading->members->count++] = key;
    add(reading, reading->part == KEYS ? key : value);
}

// An array is null until the constructor has run, and in some maps until the first entry is put.
static int32_t length_of(Ref array)
{
    return array == 0 ? 0 : array_length(array);
}

static Ref element(Ref array, int64_t index)
{
    return index >= 0 && index < length_of(array) ? ARRAY_ELEMENTS(Ref, array)[index] : 0;
}

// The members lie in `array` from `first` on, and wrap round at its end.
static void read_ring(Reading *reading, Ref array, int32_t first, int32_t size)
{
    set_size(reading, size);
    int64_t before_end = first >= 0 ? (int64_t)length_of(array) - first : 0;
    int64_t straight = reading->wanted < before_end ? reading->wanted : before_end;
    if (straight > 0) {
        memcpy(reading->members->items, ARRAY_ELEMENTS(Ref, array) + first, (size_t)straight * sizeof(Ref));
        reading->members->count = (size_t)straight;
        reading->wanted -= straight;
    }
    for (int32_t at = 0; reading->wanted > 0; at++)
        add(reading, element(array, at));
}

static void read_whole_array(Reading *reading, Ref array)
{
    read_ring(reading, array, 0, length_of(array));
}

static void read_items(Reading *reading, Ref node, uint32_t item, uint32_t next)
{
    for (; node != 0 && reading->wanted > 0; node = object_get_ref(node, next))
        add(reading, object_get_ref(node, item));
}

static void read_entries(Reading *reading, Ref node, uint32_t key, uint32_t value, uint32_t next)
{
    for (; node != 0 && reading->wanted > 0; node = object_get_ref(node, next))
        add_entry(reading, object_get_ref(node, key), object_get_ref(node, value));
}

static void read_array_list(Reading *reading, Ref list)
{
    read_ring(reading, object_get_ref(list, array_list.elementData), 0, INT_FIELD(list, array_list.size));
}

static void read_sub_list(Reading *reading, Ref list)
{
    Ref root = object_get_ref(list, sub_list.root);
    if (root != 0 && array_list_known())
        read_ring(reading, object_get_ref(root, array_list.elementData), INT_FIELD(list, sub_list.offset),
                  INT_FIELD(list, sub_list.size));
}

static void read_vector(Reading *reading, Ref list)
{
    read_ring(reading, object_get_ref(list, vector.elementData), 0, INT_FIELD(list, vector.elementCount));
}

static void read_array_view(Reading *reading, Ref list)
{
    read_whole_array(reading, object_get_ref(list, array_view.a));
}

static void read_copying_list(Reading *reading, Ref list)
{
    read_whole_array(reading, object_get_ref(list, copying_list.array));
}

static void read_linked_list(Reading *reading, Ref list)
{
    set_size(reading, INT_FIELD(list, linked_list.size));
    if (list_node_known())
        read_items(reading, object_get_ref(list, linked_list.first), list_node.item, list_node.next);
}

static void read_array_deque(Reading *reading, Ref deque)
{
    Ref array = object_get_ref(deque, array_deque.elements);
    int32_t head = INT_FIELD(deque, array_deque.head);
    int32_t size = INT_FIELD(deque, array_deque.tail) - head;
    read_ring(reading, array, head, size < 0 ? size + length_of(array) : size);
}

static void read_priority_queue(Reading *reading, Ref queue)
{
    read_ring(reading, object_get_ref(queue, priority_queue.queue), 0, INT_FIELD(queue, priority_queue.size));
}

static void read_array_queue(Reading *reading, Ref queue)
{
    read_ring(reading, object_get_ref(queue, array_queue.items), INT_FIELD(queue, array_queue.takeIndex),
              INT_FIELD(queue, array_queue.count));
}

// Its first node holds no member.
static void read_linked_queue(Reading *reading, Ref queue)
{
    Ref head = object_get_ref(queue, linked_queue.head);
    if (head == 0 || !queue_node_known() || !atomic_int_known())
        return;
    set_size(reading, INT_FIELD(object_get_ref(queue, linked_queue.count), atomic_int.value));
    read_items(reading, object_get_ref(head, queue_node.next), queue_node.item, queue_node.next);
}

static void read_hash_map(Reading *reading, Ref map)
{
    Ref table = object_get_ref(map, hash_map.table);
    set_size(reading, INT_FIELD(map, hash_map.size));
    for (int32_t i = 0, end = hash_node_known() ? length_of(table) : 0; i < end && reading->wanted > 0; i++)
        read_entries(reading, element(table, i), hash_node.key, hash_node.value, hash_node.next);
}

static void read_linked_map(Reading *reading, Ref map)
{
    set_size(reading, INT_FIELD(map, linked_map.size));
    if (linked_node_known())
        read_entries(reading, object_get_ref(map, linked_map.head), linked_node.key, linked_node.value,
                     linked_node.after);
}

static void read_hash_table(Reading *reading, Ref map)
{
    Ref table = object_get_ref(map, hash_table.table);
    set_size(reading, INT_FIELD(map, hash_table.count));
    for (int32_t i = table_node_known() ? length_of(table) : 0; i-- > 0 && reading->wanted > 0;)
        read_entries(reading, element(table, i), table_node.key, table_node.value, table_node.next);
}

static void read_subtree(Reading *reading, Ref node, int depth)
{
    if (node == 0 || reading->wanted <= 0 || depth == DEEPEST_TREE)
        return;
    read_subtree(reading, object_get_ref(node, tree_node.left), depth + 1);
    add_entry(reading, object_get_ref(node, tree_node.key), object_get_ref(node, tree_node.value));
    read_subtree(reading, object_get_ref(node, tree_node.right), depth + 1);
}

static void read_tree_map(Reading *reading, Ref map)
{
    set_size(reading, INT_FIELD(map, tree_map.size));
    if (tree_node_known())
        read_subtree(reading, object_get_ref(map, tree_map.root), 0);
}

// A node without a key holds a tree of entries, or marks a bucket that is being filled or moved.
static void read_concurrent_map(Reading *reading, Ref map)
{
    Ref table = object_get_ref(map, concurrent_map.table);
    Ref counters = object_get_ref(map, concurrent_map.counterCells);
    int64_t size = OBJECT_FIELD(int64_t, map, concurrent_map.baseCount);
    for (int32_t i = 0; i < length_of(counters) && counter_cell_known(); i++)
        size +=
            element(counters, i) == 0 ? 0 : OBJECT_FIELD(int64_t, element(counters, i), counter_cell.value);
    set_size(reading, size);
    for (int32_t i = 0; i < length_of(table) && reading->wanted > 0 && concurrent_node_known(); i++) {
        Ref node = element(table, i);
        if (node != 0 && object_get_ref(node, concurrent_node.key) == 0) {
            bool is_tree = concurrent_tree_known() && object_class(node) == concurrent_tree.class;
            node = is_tree ? object_get_ref(node, concurrent_tree.first) : 0;
        }
        read_entries(reading, node, concurrent_node.key, concurrent_node.val, concurrent_node.next);
    }
}

// An object of EnumMap's own stands for a value that is null.
static void read_enum_map(Reading *reading, Ref map)
{
    Ref values = object_get_ref(map, enum_map.vals);
    set_size(reading, INT_FIELD(map, enum_map.size));
    for (int32_t i = 0; i < length_of(values); i++) {
        Ref value = element(values, i);
        if (value != 0)
            add_entry(reading, element(object_get_ref(map, enum_map.keyUniverse), i),
                      text_starts_with(object_class(value)->name->text, UTIL("EnumMap$")) ? 0 : value);
    }
}

static void read_enum_set(Reading *reading, Ref set)
{
    uint64_t bits = OBJECT_FIELD(uint64_t, set, enum_set.elements);
    set_size(reading, __builtin_popcountll(bits));
    for (; bits != 0; bits &= bits - 1)
        add(reading, element(object_get_ref(set, enum_set.universe), __builtin_ctzll(bits)));
}

static void read_one_or_two(Reading *reading, Ref first, Ref second)
{
    bool is_one = immutables_known() && second == object_get_ref(immutables.class->mirror, immutables.EMPTY);
    set_size(reading, is_one ? 1 : 2);
    add(reading, first);
    add(reading, second);
}

static void read_short_list(Reading *reading, Ref list)
{
    read_one_or_two(reading, object_get_ref(list, short_list.e0), object_get_ref(list, short_list.e1));
}

static void read_short_set(Reading *reading, Ref set)
{
    read_one_or_two(reading, object_get_ref(set, short_set.e0), object_get_ref(set, short_set.e1));
}

static void read_short_map(Reading *reading, Ref map)
{
    set_size(reading, 1);
    add_entry(reading, object_get_ref(map, short_map.k0), object_get_ref(map, short_map.v0));
}

static void read_fixed_list(Reading *reading, Ref list)
{
    read_whole_array(reading, object_get_ref(list, fixed_list.elements));
}

static void read_fixed_set(Reading *reading, Ref set)
{
    Ref table = object_get_ref(set, fixed_set.elements);
    set_size(reading, INT_FIELD(set, fixed_set.size));
    for (int32_t i = 0; i < length_of(table) && reading->wanted > 0; i++) {
        if (element(table, i) != 0)
            add(reading, element(table, i));
    }
}

static void read_fixed_map(Reading *reading, Ref map)
{
    Ref table = object_get_ref(map, fixed_map.table);
    set_size(reading, INT_FIELD(map, fixed_map.size));
    for (int32_t i = 0; i < length_of(table) && reading->wanted > 0; i += 2) {
        if (element(table, i) != 0)
            add_entry(reading, element(table, i), element(table, i + 1));
    }
}

static void read_singleton_list(Reading *reading, Ref list)
{
    set_size(reading, 1);
    add(reading, object_get_ref(list, singleton_list.element));
}

typedef struct {
    bool (*known)(void);
    Class **class;
    void (*read)(Reading *reading, Ref collection);
} Store;

// clang-format off
#define STORE(id) {id##_known, &id.class, read_##id}
static const Store stores[] = {
    STORE(array_list), STORE(sub_list), STORE(vector), STORE(array_view), STORE(copying_list), STORE(linked_list),
    STORE(array_deque), STORE(priority_queue), STORE(array_queue), STORE(linked_queue), STORE(hash_map),
    STORE(linked_map), STORE(hash_table), STORE(tree_map), STORE(concurrent_map), STORE(enum_map), STORE(enum_set),
    STORE(short_list), STORE(short_set), STORE(short_map), STORE(fixed_list), STORE(fixed_set), STORE(fixed_map),
    STORE(singleton_list),
};

// These have no members of their own, but show those of the collection in one of their fields.
static const struct {
    const char *class, *field, *descriptor;
    MapPart part;
} wrappers[] = {
    {UTIL("HashSet"),                            "map",    TYPE("HashMap"),      KEYS},
    {UTIL("TreeSet"),                            "m",      TYPE("NavigableMap"), KEYS},
    {UTIL("HashMap$KeySet"),                     "this$0", TYPE("HashMap"),      KEYS},
    {UTIL("HashMap$Values"),                     "this$0", TYPE("HashMap"),      VALUES},
    {UTIL("TreeMap$KeySet"),                     "m",      TYPE("NavigableMap"), KEYS},
    {UTIL("TreeMap$Values"),                     "this$0", TYPE("TreeMap"),      VALUES},
    {UTIL(CONCURRENT_MAP "$KeySetView"),         "map",    TYPE(CONCURRENT_MAP), KEYS},
    {UTIL("Collections$UnmodifiableCollection"), "c",      TYPE("Collection"),   ENTRIES},
    {UTIL("Collections$UnmodifiableMap"),        "m",      TYPE("Map"),          ENTRIES},
    {UTIL("Collections$SynchronizedCollection"), "c",      TYPE("Collection"),   ENTRIES},
    {UTIL("Collections$SynchronizedMap"),        "m",      TYPE("Map"),          ENTRIES},
};
// clang-format on

// What has been found out about a class. It has a shape if it has a store or wraps another collection.
typedef struct {
    const char *shape;
    const Store *store;
    uint32_t wrapped; // the field's offset
    MapPart part;
} Kind;

static const char *shape_of(const Class *class)
{
    static const char *const shapes[][2] = {
        {UTIL("Map"), "map"}, {UTIL("List"), "list"}, {UTIL("Set"), "set"}, {UTIL("Queue"), "queue"}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        for (size_t i = 0; i < class->all_interface_count; i++) {
            if (text_equals(class->all_interfaces[i]->name->text, shapes[shape][0]))
                return shapes[shape][1];
        }
    }
    return "list";
}

// A subclass keeps its members where its superclass does, as Stack and LinkedHashSet do. Properties does not.
static Kind find_kind(const Class *class)
{
    for (const Class *each = class; each != NULL && !text_equals(each->name->text, UTIL("Properties"));
         each = each->super) {
        for (const Store *store = stores; store < stores + COUNT_OF(stores); store++) {
            if (store->known() && *store->class == each)
                return (Kind){shape_of(class), store, 0, ENTRIES};
        }
        for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
            if (text_equals(each->name->text, wrappers[i].class))
                return (Kind){shape_of(class), NULL,
                              layout_field(each, wrappers[i].field, wrappers[i].descriptor),
                              wrappers[i].part};
        }
    }
    return (Kind){0};
}

static const Kind *kind_of(Ref object)
{
    static Arena arena = {.scratch = true};
    static Table kinds;
    // The JDK's own classes are never unloaded, so the table can keep them.
    const Class *class = object_class(object);
    while (class->loader != &bootstrap_loader)
        class = class->super;
    Kind *kind = table_get(&kinds, class);
    if (kind == NULL) {
        kind = ARENA_NEW(&arena, Kind, 1);
        *kind = find_kind(class);
        table_put(&kinds, &arena, class, kind);
    }
    return kind;
}

// Follows wrappers to the collection that has the members. False if there is none whose fields are known.
static bool unwrap(Ref *object, MapPart *part)
{
    for (int depth = 0; *object != 0 && depth < DEEPEST_WRAPPING; depth++) {
        const Kind *kind = kind_of(*object);
        if (kind->wrapped == 0)
            return kind->store != NULL;
        *part = kind->part != ENTRIES ? kind->part : *part;
        *object = object_get_ref(*object, kind->wrapped);
    }
    return *object == 0; // a set whose constructor has yet to run
}

const char *collection_shape(Ref object)
{
    const char *shape = kind_of(object)->shape;
    return unwrap(&object, &(MapPart){ENTRIES}) ? shape : NULL;
}

void collection_read(Ref object, Members *members)
{
    Reading reading = {members, ENTRIES, 0};
    members->size = 0;
    members->count = 0;
    if (unwrap(&object, &reading.part) && object != 0)
        kind_of(object)->store->read(&reading, object);
}

bool collection_may_reorder(Ref object)
{
    return unwrap(&object, &(MapPart){ENTRIES}) && object != 0 &&
           kind_of(object)->store->read == read_linked_map;
}
