// The one stream of events that feeds every view. docs/trace-format.md says what each field means.
#pragma once

#include "tools/watch/events/listing.h"
#include "util/basics.h"
#include "util/json.h"

enum {
    TRACE_VERSION = 1,
    NO_PC = -1,
    SHOWN_ELEMENTS = 256, // in the event that describes an array or a collection
    WHOLE_ARRAY = 100000, // of a longer array, further elements are told only as they are used
};

typedef enum {
    // These come while an instruction runs, and belong to the step that follows them.
    EVENT_START,
    EVENT_CLASS,
    EVENT_VERIFY,
    EVENT_RESOLVE,
    EVENT_OBJECT,
    EVENT_ELEMENTS,
    EVENT_FREE,
    EVENT_IO,

    EVENT_STEP,

    // These belong to the step before them.
    EVENT_SET,
    EVENT_CALL,
    EVENT_RETURN,
    EVENT_THROW,
    EVENT_HANDLER,
    EVENT_UNWIND,
    EVENT_MONITOR,
    EVENT_THREAD,
    EVENT_DEADLOCK,
    EVENT_END,
    EVENT_KIND_COUNT
} EventKind;

typedef struct {
    const char *const *items; // NULL if the event has no such list
    size_t count;
} Texts;

// Which fields a kind uses is in event_schemas. All text is valid UTF-8, with no control character but
// newline.
typedef struct {
    EventKind kind;
    bool calling; // the instruction is a call that has not returned yet
    bool direct;  // the frame below made this call itself
    bool threw;
    bool caught;  // code that is not watched will catch the exception
    bool earlier; // it happened before the first recorded step
    int64_t step;
    int64_t thread;
    int64_t frame;
    int64_t method;
    int64_t object;
    int64_t pc;
    int64_t next;
    int64_t line;
    int64_t from, removed; // the elements that `values` replace
    int64_t number;        // a slot, pool index, length, descriptor, status or version
    const char *name;
    const char *state;
    const char *value;
    const char *text;
    Texts stack;
    Texts names;
    Texts values;
    const Listing *listing; // never freed
} Event;

typedef enum { FIELD_NUMBER, FIELD_FLAG, FIELD_TEXT, FIELD_TEXTS, FIELD_LISTING } FieldType;

typedef struct {
    const char *key; // NULL ends the list
    FieldType type;
    size_t offset;
    bool optional;
    int absent; // the value of an optional number that is left out
} EventField;

typedef struct {
    const char *name;
    EventField fields[11];
} EventSchema;

extern const EventSchema event_schemas[EVENT_KIND_COUNT];

typedef void EventSink(void *context, const Event *event);

// A deep copy in one block of `*size` bytes, for free().
Event *event_copy(const Event *event, size_t *size);

// Appends the event's JSON object but for its closing brace, so that the caller may add members.
void event_append_json_members(Buffer *out, const Event *event);
void json_append_texts(Buffer *out, Texts texts);

// Gives the event on a line of a trace to `sink`, unless it is of a kind that this version does not know. On
// false, `problem` says what is wrong with the line.
bool event_parse_json(const char *line, size_t length, EventSink *sink, void *context, Buffer *problem);
