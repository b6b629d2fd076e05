// Which fields each kind of event has. Writing, reading and copying all follow this table.
#include "tools/watch/events/event.h"

#include "tools/watch/events/memory.h"

#include <string.h>

// clang-format off
#define NEEDS(key, type, member) {key, FIELD_##type, offsetof(Event, member), false, 0}
#define MAY(key, type, member) {key, FIELD_##type, offsetof(Event, member), true, 0}
#define MAY_NUMBER(key, member, absent) {key, FIELD_NUMBER, offsetof(Event, member), true, absent}
#define THREAD NEEDS("t", NUMBER, thread)
#define FRAME NEEDS("frame", NUMBER, frame)

const EventSchema event_schemas[EVENT_KIND_COUNT] = {
    [EVENT_START] = {"start", {NEEDS("version", NUMBER, number), NEEDS("program", TEXT, name)}},
    [EVENT_CLASS] = {"class", {NEEDS("name", TEXT, name), NEEDS("state", TEXT, state),
                               MAY("listing", LISTING, listing)}},
    [EVENT_VERIFY] = {"verify", {NEEDS("name", TEXT, name), NEEDS("message", TEXT, text)}},
    [EVENT_RESOLVE] = {"resolve", {MAY("t", NUMBER, thread), NEEDS("method", NUMBER, method), NEEDS("index", NUMBER, number),
                                   NEEDS("kind", TEXT, state), NEEDS("name", TEXT, name),
                                   NEEDS("target", TEXT, text), MAY("earlier", FLAG, earlier)}},
    [EVENT_OBJECT] = {"object", {NEEDS("id", NUMBER, object), NEEDS("value", TEXT, value),
                                 MAY_NUMBER("length", number, -1), MAY("names", TEXTS, names),
                                 MAY("values", TEXTS, values), MAY("shape", TEXT, state), MAY("rest", TEXT, text)}},
    [EVENT_ELEMENTS] = {"elements", {NEEDS("id", NUMBER, object), NEEDS("from", NUMBER, from),
                                     MAY_NUMBER("removed", removed, -1), NEEDS("values", TEXTS, values),
                                     MAY_NUMBER("length", number, -1)}},
    [EVENT_FREE] = {"free", {NEEDS("id", NUMBER, object)}},
    [EVENT_IO] = {"io", {NEEDS("fd", NUMBER, number), NEEDS("text", TEXT, text)}},
    [EVENT_STEP] = {"step", {NEEDS("n", NUMBER, step), THREAD, FRAME, NEEDS("pc", NUMBER, pc),
                             NEEDS("op", TEXT, name), MAY("line", NUMBER, line), NEEDS("stack", TEXTS, stack),
                             MAY_NUMBER("next", next, NO_PC), MAY("calling", FLAG, calling),
                             MAY("threw", FLAG, threw)}},
    [EVENT_SET] = {"set", {THREAD, MAY("frame", NUMBER, frame), MAY("object", NUMBER, object),
                           MAY_NUMBER("slot", number, -1), MAY("name", TEXT, name), MAY("value", TEXT, value),
                           MAY("stack", TEXTS, stack)}},
    [EVENT_CALL] = {"call", {THREAD, FRAME, NEEDS("method", NUMBER, method), NEEDS("name", TEXT, name),
                             NEEDS("locals", TEXTS, values), MAY("direct", FLAG, direct), MAY("via", TEXT, text),
                             MAY("pc", NUMBER, pc), MAY("stack", TEXTS, stack), MAY("calling", FLAG, calling)}},
    [EVENT_RETURN] = {"return", {THREAD, FRAME, MAY("value", TEXT, value), MAY("direct", FLAG, direct)}},
    [EVENT_THROW] = {"throw", {THREAD, FRAME, NEEDS("value", TEXT, value), MAY("message", TEXT, text),
                               MAY("classes", TEXTS, names)}},
    [EVENT_HANDLER] = {"handler", {THREAD, FRAME, NEEDS("pc", NUMBER, pc), NEEDS("value", TEXT, value),
                                   MAY_NUMBER("entry", number, -1)}},
    [EVENT_UNWIND] = {"unwind", {THREAD, FRAME, NEEDS("value", TEXT, value), MAY("caught", FLAG, caught)}},
    [EVENT_MONITOR] = {"monitor", {THREAD, NEEDS("state", TEXT, state), NEEDS("value", TEXT, value)}},
    [EVENT_THREAD] = {"thread", {THREAD, NEEDS("name", TEXT, name), NEEDS("state", TEXT, state)}},
    [EVENT_DEADLOCK] = {"deadlock", {MAY("t", NUMBER, thread), NEEDS("message", TEXT, text)}},
    [EVENT_END] = {"end", {NEEDS("steps", NUMBER, step), NEEDS("reason", TEXT, state),
                           MAY_NUMBER("status", number, -1)}},
};
// clang-format on

static size_t text_size(const char *text)
{
    return text == NULL ? 0 : strlen(text) + 1;
}

static const char *copy_text(char **space, const char *text)
{
    if (text == NULL)
        return NULL;
    const char *copy = *space;
    *space = stpcpy(*space, text) + 1;
    return copy;
}

Event *event_copy(const Event *event, size_t *size)
{
    Event copy = *event;
    const char **texts[] = {&copy.name, &copy.state, &copy.value, &copy.text};
    Texts *lists[] = {&copy.stack, &copy.names, &copy.values};

    size_t item_count = 0;
    *size = sizeof(Event);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *size += text_size(*texts[i]);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        item_count += lists[i]->count;
        for (size_t item = 0; item < lists[i]->count; item++)
            *size += sizeof(char *) + text_size(lists[i]->items[item]);
    }

    Event *block = memory_resize(NULL, *size);
    const char **items = (const char **)(block + 1);
    char *space = (char *)(items + item_count);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = copy_text(&space, *texts[i]);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i]->items == NULL)
            continue;
        for (size_t item = 0; item < lists[i]->count; item++)
            items[item] = copy_text(&space, lists[i]->items[item]);
        lists[i]->items = items;
        items += lists[i]->count;
    }
    *block = copy;
    return block;
}
