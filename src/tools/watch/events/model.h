// The state of a watched program, rebuilt from its events: threads, frames, objects and constant pools.
#pragma once

#include "tools/watch/events/event.h"
#include "tools/watch/events/memory.h"

// A local, an operand, a field or an element.
typedef struct {
    char *value;    // NULL when it holds nothing
    int64_t origin; // the step that put the value here; 0 if none that is known
} Cell;

typedef struct {
    int64_t id;
    const ListedMethod *method;
    const ListedInstruction *at; // what it runs next, or the call that it waits for
    bool calling;
    Cell *locals;     // by slot
    LIST(Cell) stack; // by value, the bottom first
} ModelFrame;

typedef struct {
    int64_t id;
    char *name;
    LIST(ModelFrame) frames; // the outermost first
    LIST(char *) locks;      // once for each time that it holds them
    LIST(int64_t) passed;    // the origins of the last call's arguments
} ModelThread;

typedef struct ModelObject {
    int64_t id; // negative for the static fields of a class
    char *value;
    int64_t length; // of an array or a collection; otherwise -1
    char *shape;    // of a collection; otherwise NULL
    size_t count;
    char **names; // NULL unless it has fields
    Cell *cells;  // the fields, or the first elements. A map has a key and a value for each entry.
    // An array's further elements: a search tree of FarElement, and the value of those that are not in it.
    void *far;
    size_t far_count;
    Cell rest;
    int64_t told_after;   // the step that the last `object` event followed
    int64_t thrown_after; // one more than the step that its first throw followed; 0 if it has not been thrown
    struct ModelObject *next_in_bucket;
} ModelObject;

typedef struct {
    int64_t index;
    Cell cell;
} FarElement;

typedef struct {
    const Listing *listing;
    const json_t *source;
    char **targets; // beside listing->constants: what each has resolved to, or NULL
} ModelClass;

// A zeroed Model is the state before any event.
typedef struct {
    int64_t step; // the last one
    char *program;
    ModelThread *last_thread; // the one that last did something
    LIST(ModelThread *) threads;
    LIST(ModelClass) classes;
    void *methods; // a search tree, by id
    // A hash table. Ids are given in order, so their low bits spread them evenly.
    ModelObject **buckets;
    size_t bucket_count; // a power of two, or 0
    size_t object_count;
} Model;

// Ignores an event that makes no sense here, as in a damaged trace.
void model_apply(Model *model, const Event *event);
// Gives `sink` events that rebuild this state from nothing.
void model_describe(const Model *model, EventSink *sink, void *context);
void model_clear(Model *model);

// These return NULL where there is none.
ModelThread *model_thread(const Model *model, int64_t id);
ModelClass *model_class(const Model *model, const Listing *listing);
const ListedMethod *model_method(const Model *model, int64_t id);
ModelObject *model_object_by_id(const Model *model, int64_t id);
// The object that a value refers to; for a class, its static fields.
ModelObject *model_object(const Model *model, const char *value);
Cell *model_field(const ModelObject *object, const char *name);
// A field by its position, or an element by its index.
const Cell *model_cell(const ModelObject *object, int64_t position);
// What a box such as an Integer holds.
const char *model_unboxed(const Model *model, const char *value);
// The local, field or element that a `set` event is about to change.
const Cell *model_cell_set_by(const Model *model, const Event *event);
// The local, field or element that the frame's next instruction reads.
const Cell *model_cell_read_by(const Model *model, const ModelFrame *frame);
const char *model_source_line(const Model *model, const Listing *listing, int line);

// The advice that a view has given.
typedef struct {
    bool names, source;
} Hints;

// Advice on seeing more of this class that has not been given yet, or NULL. It lasts until the next call.
const char *model_take_hint(const Model *model, const Listing *listing, Hints *given);

static inline ModelFrame *model_top_frame(const ModelThread *thread)
{
    return thread == NULL || thread->frames.count == 0 ? NULL
                                                       : &thread->frames.items[thread->frames.count - 1];
}

static inline bool model_is_map(const ModelObject *object)
{
    return object->shape != NULL && strcmp(object->shape, "map") == 0;
}

// How many values the frame's next instruction takes from its stack.
size_t model_operand_count(const ModelFrame *frame);

// In the order of their ids.
void model_visit_objects(const Model *model, void (*visit)(const ModelObject *object, void *context),
                         void *context);
