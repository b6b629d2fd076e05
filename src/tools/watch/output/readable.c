// Writes collections much as their toString would.
#include "tools/watch/output/readable.h"

#include "tools/watch/output/phrases.h"
#include "util/c_string.h"

enum { DEEPEST_NESTING = 2, MEMBERS_WHEN_NESTED = 5 };

// What stands for the object: a box's value, a builder's text or an enum's name. NULL for any other.
static const char *essence_of(const Model *model, const ModelObject *object)
{
    const Cell *cell = NULL;
    if (text_starts_with(object->value, "A:StringBuilder#") ||
        text_starts_with(object->value, "A:StringBuffer#"))
        cell = model_field(object, "text");
    else if (object->names != NULL && object->count >= 2 && text_equals(object->names[1], "ordinal"))
        cell = model_field(object, "name");
    return cell != NULL ? cell->value : model_unboxed(model, object->value);
}

static void append_members(Buffer *out, const Model *model, const ModelObject *object, size_t limit,
                           int depth);

// A collection compares its members with equals, so which string each one is does not matter there.
static void append_member(Buffer *out, const Model *model, const ModelObject *owner, size_t position,
                          int depth)
{
    const char *value = owner->cells[position].value;
    const ModelObject *object = model_object(model, value);
    const char *unboxed = object != NULL ? model_unboxed(model, value) : NULL;
    const char *number =
        value != NULL && text_starts_with(value, "A:\"") ? strchr(strrchr(value, '"'), '#') : NULL;
    if (object != NULL && object->length >= 0 && depth < DEEPEST_NESTING)
        append_members(out, model, object, MEMBERS_WHEN_NESTED, depth + 1);
    else if (object != NULL && unboxed == NULL && essence_of(model, object) != NULL)
        append_readable(out, model, value);
    else if (number != NULL && owner->shape != NULL)
        append_bytes(out, value_without_kind(value), (size_t)(number - value_without_kind(value)));
    else
        append_value(out, unboxed != NULL ? unboxed : value);
}

static void append_members(Buffer *out, const Model *model, const ModelObject *object, size_t limit,
                           int depth)
{
    size_t width = model_is_map(object) ? 2 : 1;
    bool has_brackets = object->shape != NULL && width == 1;
    size_t shown = 0;
    append_byte(out, has_brackets ? '[' : '{');
    for (; shown < limit && (shown + 1) * width <= object->count; shown++) {
        append_text(out, shown > 0 ? ", " : "");
        append_member(out, model, object, shown * width, depth);
        if (width == 2) {
            append_byte(out, '=');
            append_member(out, model, object, shown * width + 1, depth);
        }
    }
    if (object->length > (int64_t)shown) {
        append_text(out, shown > 0 ? ", ... " : "... ");
        append_number(out, object->length - (int64_t)shown, 0);
        append_text(out, " more");
    }
    append_byte(out, has_brackets ? ']' : '}');
}

void append_contents(Buffer *out, const Model *model, const ModelObject *object, size_t limit)
{
    if (object->names == NULL) {
        append_members(out, model, object, limit, 1);
        return;
    }
    append_byte(out, '{');
    for (size_t i = 0; i < object->count; i++) {
        append_text(out, i > 0 ? ", " : "");
        append_text(out, object->names[i]);
        append_text(out, " = ");
        append_value(out, object->cells[i].value);
    }
    append_byte(out, '}');
}

void append_readable(Buffer *out, const Model *model, const char *value)
{
    append_value(out, value);
    const ModelObject *object = model_object(model, value);
    const char *essence = object != NULL ? essence_of(model, object) : NULL;
    if (essence != NULL) {
        append_text(out, " (");
        append_value(out, essence);
        append_byte(out, ')');
    } else if (object != NULL && (object->shape != NULL || object->length > 0)) {
        append_byte(out, ' ');
        append_members(out, model, object, FEW_MEMBERS, 1);
    }
}
