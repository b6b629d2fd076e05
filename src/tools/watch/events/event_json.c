// Events as lines of JSON. Jansson reads them; they are written straight from the schema, since building a
// tree for each would cost more than the microsecond that a whole step may take.
#include "tools/watch/events/event.h"
#include "tools/watch/events/memory.h"
#include "tools/watch/output/phrases.h"

#define MEMBER(type, event, field) (*(type *)((char *)(event) + (field)->offset))

void json_append_texts(Buffer *out, Texts texts)
{
    append_byte(out, '[');
    for (size_t i = 0; i < texts.count; i++) {
        if (i > 0)
            append_byte(out, ',');
        json_append_string(out, texts.items[i]);
    }
    append_byte(out, ']');
}

static int append_dumped(const char *bytes, size_t length, void *out)
{
    buffer_append(out, bytes, length);
    return 0;
}

static bool is_present(const Event *event, const EventField *field)
{
    switch (field->type) {
    case FIELD_NUMBER:
        return !field->optional || MEMBER(int64_t, event, field) != field->absent;
    case FIELD_FLAG:
        return MEMBER(bool, event, field);
    case FIELD_TEXTS:
        return MEMBER(Texts, event, field).items != NULL;
    default:
        return MEMBER(void *, event, field) != NULL;
    }
}

void event_append_json_members(Buffer *out, const Event *event)
{
    append_text(out, "{\"ev\":\"");
    append_text(out, event_schemas[event->kind].name);
    append_byte(out, '"');
    for (const EventField *field = event_schemas[event->kind].fields; field->key != NULL; field++) {
        if (!is_present(event, field))
            continue;
        append_text(out, ",\"");
        append_text(out, field->key);
        append_text(out, "\":");
        if (field->type == FIELD_NUMBER)
            append_number(out, MEMBER(int64_t, event, field), 0);
        else if (field->type == FIELD_FLAG)
            append_text(out, "true");
        else if (field->type == FIELD_TEXT)
            json_append_string(out, MEMBER(char *, event, field));
        else if (field->type == FIELD_TEXTS)
            json_append_texts(out, MEMBER(Texts, event, field));
        else
            json_dump_callback(event->listing->json, append_dumped, out, JSON_COMPACT);
    }
}

// A trace may have come from anywhere, so its strings are made as harmless as those that we write.
static void make_strings_safe(json_t *json, Buffer *scratch)
{
    size_t index;
    const char *key;
    json_t *child;
    if (json_is_string(json)) {
        scratch->length = 0;
        append_safe_lines(scratch, json_string_value(json), json_string_length(json));
        if (scratch->length != json_string_length(json) ||
            memcmp(buffer_text(scratch), json_string_value(json), scratch->length) != 0)
            json_string_setn(json, scratch->bytes, scratch->length);
    }
    json_array_foreach(json, index, child) make_strings_safe(child, scratch);
    json_object_foreach(json, key, child) make_strings_safe(child, scratch);
}

static bool read_texts(const json_t *array, Texts *texts)
{
    const char **items = MEMORY_NEW(const char *, json_array_size(array));
    *texts = (Texts){items, json_array_size(array)};
    for (size_t i = 0; i < texts->count; i++) {
        items[i] = json_string_value(json_array_get(array, i));
        if (items[i] == NULL)
            return false;
    }
    return json_is_array(array);
}

static bool read_field(Event *event, const EventField *field, json_t *json)
{
    if (json == NULL) {
        if (field->type == FIELD_NUMBER)
            MEMBER(int64_t, event, field) = field->absent;
        return field->optional;
    }
    switch (field->type) {
    case FIELD_NUMBER:
        MEMBER(int64_t, event, field) = json_integer_value(json);
        return json_is_integer(json);
    case FIELD_FLAG:
        MEMBER(bool, event, field) = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_TEXT:
        MEMBER(const char *, event, field) = json_string_value(json);
        return json_is_string(json);
    case FIELD_TEXTS:
        return read_texts(json, &MEMBER(Texts, event, field));
    default:
        event->listing = listing_from_json(json);
        return event->listing != NULL;
    }
}

static bool read_event(const json_t *json, EventKind kind, EventSink *sink, void *context, Buffer *problem)
{
    Event event = {.kind = kind};
    const EventField *field = event_schemas[kind].fields;
    while (field->key != NULL && read_field(&event, field, json_object_get(json, field->key)))
        field++;
    if (field->key == NULL)
        sink(context, &event);
    else
        buffer_format(problem, "its \"%s\" is missing or malformed", field->key);
    free((void *)event.stack.items);
    free((void *)event.names.items);
    free((void *)event.values.items);
    return field->key == NULL;
}

bool event_parse_json(const char *line, size_t length, EventSink *sink, void *context, Buffer *problem)
{
    json_t *json = json_loadb(line, length, JSON_ALLOW_NUL, NULL);
    Buffer scratch = {0};
    make_strings_safe(json, &scratch);
    buffer_free(&scratch);

    const char *name = json_string_value(json_object_get(json, "ev"));
    bool good = name != NULL;
    if (!good)
        buffer_append_text(problem, "it is not a JSON object with an \"ev\"");
    for (EventKind kind = 0; name != NULL && kind < EVENT_KIND_COUNT; kind++) {
        if (strcmp(name, event_schemas[kind].name) == 0)
            good = read_event(json, kind, sink, context, problem);
    }
    json_decref(json);
    return good;
}
