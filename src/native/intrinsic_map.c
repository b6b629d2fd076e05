// Intrinsics that search and grow the JDK's maps. A map that threads share without a lock may be in any
// state, so every loop is bounded, and whatever is odd is left to the bytecode.
#include "native/intrinsic_key.h"

LAYOUT(map, "java/util/HashMap", table, size, modCount, threshold);
LAYOUT(node, "java/util/HashMap$Node", hash, key, value, next);
LAYOUT(linked_node, "java/util/LinkedHashMap$Entry", after);
LAYOUT(iterator, "java/util/HashMap$HashIterator", next, current, expectedModCount, index, this$0);
LAYOUT(concurrent_map, "java/util/concurrent/ConcurrentHashMap", table);
LAYOUT(concurrent_node, "java/util/concurrent/ConcurrentHashMap$Node", hash, key, val, next);
LAYOUT(tree, "java/util/TreeMap", comparator, root);
LAYOUT(tree_entry, "java/util/TreeMap$Entry", key, left, right);

// A bin turns into a tree when it gets longer than this.
enum { LONGEST_LIST = 8, DEEPEST_TREE = 64 };

static inline int32_t spread(int32_t hash)
{
    return hash ^ (int32_t)((uint32_t)hash >> 16);
}

static inline Ref load_acquire(const Ref *cell)
{
    return __atomic_load_n(cell, __ATOMIC_ACQUIRE);
}

static inline Ref *bin_of(Ref table, int32_t hash)
{
    return &ARRAY_ELEMENTS(Ref, table)[hash & (array_length(table) - 1)];
}

static inline bool is_list_node(Ref entry)
{
    return LIKELY(object_class(entry) == node.class) ||
           (linked_node_known() && object_class(entry) == linked_node.class);
}

// Gives the cell that holds the key's node, or else the null at the end of its bin. NULL in a tree or a bin
// that is about to become one.
static inline __attribute__((always_inline)) Ref *search(Ref table, int32_t hash, KeyKind kind, Ref key,
                                                         Ref *found)
{
    Ref *cell = bin_of(table, hash);
    for (int length = 0; (*found = __atomic_load_n(cell, __ATOMIC_RELAXED)) != 0;
         cell = &OBJECT_FIELD(Ref, *found, node.next)) {
        if (OBJECT_FIELD(int32_t, *found, node.hash) == hash) {
            // In a large map both miss the cache, and the caller is about to read the value.
            __builtin_prefetch(ref_address(object_get_ref(*found, node.value)));
            if (key_equals(kind, key, object_get_ref(*found, node.key)))
                break;
        }
        if (++length == LONGEST_LIST || !is_list_node(*found))
            return NULL;
    }
    return cell;
}

static inline bool find_node(Thread *thread, const Slot *args, Ref *found)
{
    KeyKind kind = key_kind(args[1].ref);
    if (kind == KEY_OTHER || !map_known() || !node_known())
        return false;
    Ref table = object_get_ref(args[0].ref, map.table);
    *found = 0;
    return array_length(table) == 0 ||
           search(table, spread(key_hash(thread, kind, args[1].ref)), kind, args[1].ref, found) != NULL;
}

INTRINSIC(get_node)
{
    Ref found;
    return find_node(thread, args, &found) && give_ref(args, found);
}

// The table that a map made with no capacity gets at first.
static Ref add_first_table(Thread *thread, Ref self)
{
    enum { FIRST_LENGTH = 16, FIRST_THRESHOLD = 12 };
    int32_t *threshold = &OBJECT_FIELD(int32_t, self, map.threshold);
    Ref table = *threshold == 0 ? array_try_new(thread, class_array_of(node.class), FIRST_LENGTH) : 0;
    if (table != 0) {
        *threshold = FIRST_THRESHOLD;
        object_set_ref(self, map.table, table);
    }
    return table;
}

// A LinkedHashMap has hooks to run.
INTRINSIC(put)
{
    Ref self = args[0].ref, key = args[1].ref, found;
    KeyKind kind = key_kind(key);
    if (kind == KEY_OTHER || !map_known() || !node_known() || object_class(self) != map.class)
        return false;
    Ref table = object_get_ref(self, map.table);
    if (UNLIKELY(table == 0))
        table = add_first_table(thread, self);
    int32_t hash = spread(key_hash(thread, kind, key));
    Ref *cell = array_length(table) == 0 ? NULL : search(table, hash, kind, key, &found);
    if (cell == NULL)
        return false;
    if (found != 0) {
        Ref old = object_get_ref(found, node.value);
        object_set_ref(found, node.value, args[2].ref);
        return give_ref(args, old);
    }
    if (OBJECT_FIELD(int32_t, self, map.size) >= OBJECT_FIELD(int32_t, self, map.threshold) ||
        (found = object_try_new(thread, node.class)) == 0)
        return false;
    OBJECT_FIELD(int32_t, found, node.hash) = hash;
    OBJECT_FIELD(Ref, found, node.key) = key;
    OBJECT_FIELD(Ref, found, node.value) = args[2].ref;
    __atomic_store_n(cell, found, __ATOMIC_RELEASE);
    heap_write_barrier(cell);
    OBJECT_FIELD(int32_t, self, map.modCount)++;
    OBJECT_FIELD(int32_t, self, map.size)++;
    return give_ref(args, 0);
}

// Doubles a table of lists. Each list splits in two, and keeps its order.
INTRINSIC(resize)
{
    if (!map_known() || !node_known())
        return false;
    Ref self = args[0].ref, old = object_get_ref(self, map.table);
    int32_t length = array_length(old), *threshold = &OBJECT_FIELD(int32_t, self, map.threshold);
    if (length < 16 || length > 1 << 24 || *threshold << 1 == 0)
        return false;
    Ref table = array_try_new(thread, object_class(old), 2 * length), *bins = ARRAY_ELEMENTS(Ref, old);
    for (int32_t i = 0; table != 0 && i < length; i++)
        if (bins[i] != 0 && !is_list_node(bins[i]))
            return false;
    if (table == 0)
        return false;
    for (int32_t i = 0; i < length; i++) {
        Ref *ends[] = {&ARRAY_ELEMENTS(Ref, table)[i], &ARRAY_ELEMENTS(Ref, table)[i + length]};
        for (Ref entry = bins[i], next; entry != 0; entry = next) {
            Ref *link = &OBJECT_FIELD(Ref, entry, node.next),
                **end = &ends[(OBJECT_FIELD(int32_t, entry, node.hash) & length) != 0];
            next = *link;
            *link = 0;
            **end = entry;
            heap_write_barrier(*end);
            *end = link;
        }
        bins[i] = 0;
    }
    *threshold <<= 1;
    object_set_ref(self, map.table, table);
    return give_ref(args, table);
}

INTRINSIC(next_node)
{
    if (!iterator_known() || !map_known() || !node_known())
        return false;
    Ref self = args[0].ref, owner = object_get_ref(self, iterator.this$0),
        entry = object_get_ref(self, iterator.next);
    if (entry == 0 ||
        OBJECT_FIELD(int32_t, owner, map.modCount) != OBJECT_FIELD(int32_t, self, iterator.expectedModCount))
        return false;
    Ref next = object_get_ref(entry, node.next), table = object_get_ref(owner, map.table);
    uint32_t index = OBJECT_FIELD(uint32_t, self, iterator.index);
    while (next == 0 && index < (uint32_t)array_length(table))
        next = ARRAY_ELEMENTS(Ref, table)[index++];
    OBJECT_FIELD(uint32_t, self, iterator.index) = index;
    object_set_ref(self, iterator.current, entry);
    object_set_ref(self, iterator.next, next);
    return give_ref(args, entry);
}

NATIVES(hash_map, "java/util/HashMap",
        {"getNode", "(" OBJECT ")Ljava/util/HashMap$Node;", .intrinsic = get_node},
        {"put", "(" OBJECT OBJECT ")" OBJECT, .intrinsic = put},
        {"resize", "()[Ljava/util/HashMap$Node;", .intrinsic = resize});
NATIVES(hash_iterator, "java/util/HashMap$HashIterator", {"nextNode", NULL, .intrinsic = next_node});

// A node with a negative hash stands for a tree, or for a table that is being moved.
INTRINSIC(concurrent_get)
{
    Ref key = args[1].ref;
    KeyKind kind = key_kind(key);
    if (kind == KEY_OTHER || !concurrent_map_known() || !concurrent_node_known())
        return false;
    int32_t hash = spread(key_hash(thread, kind, key)) & INT32_MAX;
    Ref table = load_acquire(&OBJECT_FIELD(Ref, args[0].ref, concurrent_map.table));
    Ref entry = array_length(table) == 0 ? 0 : load_acquire(bin_of(table, hash));
    for (; entry != 0; entry = load_acquire(&OBJECT_FIELD(Ref, entry, concurrent_node.next))) {
        int32_t entry_hash = OBJECT_FIELD(int32_t, entry, concurrent_node.hash);
        if (entry_hash < 0)
            return false;
        if (entry_hash == hash && key_equals(kind, key, object_get_ref(entry, concurrent_node.key)))
            return give_ref(args, load_acquire(&OBJECT_FIELD(Ref, entry, concurrent_node.val)));
    }
    return give_ref(args, 0);
}

NATIVES(concurrent_hash_map, "java/util/concurrent/ConcurrentHashMap",
        {"get", "(" OBJECT ")" OBJECT, .intrinsic = concurrent_get});

INTRINSIC(tree_get_entry)
{
    Ref key = args[1].ref;
    KeyKind kind = key_kind(key);
    if (kind == KEY_OTHER || kind == KEY_IDENTITY || !tree_known() || !tree_entry_known() ||
        object_get_ref(args[0].ref, tree.comparator) != 0)
        return false;
    Ref entry = object_get_ref(args[0].ref, tree.root);
    for (int depth = 0; entry != 0; depth++) {
        Ref other = object_get_ref(entry, tree_entry.key);
        if (depth == DEEPEST_TREE || object_class(other) != object_class(key))
            return false;
        int order = key_compare(kind, key, other);
        if (order == 0)
            break;
        entry = object_get_ref(entry, order < 0 ? tree_entry.left : tree_entry.right);
    }
    return give_ref(args, entry);
}

NATIVES(tree_map, "java/util/TreeMap",
        {"getEntry", "(" OBJECT ")Ljava/util/TreeMap$Entry;", .intrinsic = tree_get_entry});
