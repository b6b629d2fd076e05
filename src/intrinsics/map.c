// Intrinsics that search a HashMap and add to it. A map that threads share without a lock may be in any
// state, so every loop is bounded, and whatever is odd is left to the bytecode.
#include "intrinsics/map_key.h"

#define NODE "Ljava/util/HashMap$Node;"

LAYOUT(map, "java/util/HashMap", "[" NODE "III", table, size, modCount, threshold);
LAYOUT(node, "java/util/HashMap$Node", "I" OBJECT OBJECT NODE, hash, key, value, next);
LAYOUT(linked_node, "java/util/LinkedHashMap$Entry", "Ljava/util/LinkedHashMap$Entry;", after);

// A bin turns into a tree when it gets longer than this.
enum { LONGEST_LIST = 8 };

static inline int32_t spread(int32_t hash)
{
    return hash ^ (int32_t)((uint32_t)hash >> 16);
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

INTRINSIC(get_node)
{
    Ref key = args[1].ref, found = 0;
    KeyKind kind = key_kind(key);
    if (kind == KEY_OTHER || !map_known() || !node_known())
        return false;
    Ref table = object_get_ref(args[0].ref, map.table);
    if (array_length(table) != 0 &&
        search(table, spread(key_hash(thread, kind, key)), kind, key, &found) == NULL)
        return false;
    return give_ref(args, found);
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

NATIVES(hash_map, "java/util/HashMap", {"getNode", "(" OBJECT ")" NODE, .intrinsic = get_node},
        {"put", "(" OBJECT OBJECT ")" OBJECT, .intrinsic = put});
