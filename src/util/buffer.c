// A buffer doubles its memory whenever it is full.
#include "util/buffer.h"

#include "util/basics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void make_room(Buffer *buffer, size_t length)
{
    if (length >= buffer->capacity - buffer->length) {
        buffer->capacity = 2 * buffer->length + length + 128;
        buffer->bytes = checked_realloc(buffer->bytes, buffer->capacity);
    }
}

char *buffer_extend(Buffer *buffer, size_t length)
{
    make_room(buffer, length);
    char *added = buffer->bytes + buffer->length;
    buffer->length += length;
    added[length] = '\0';
    return added;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length)
{
    char *added = buffer_extend(buffer, length);
    if (length > 0)
        memcpy(added, bytes, length);
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_byte(Buffer *buffer, int byte)
{
    *buffer_extend(buffer, 1) = (char)byte;
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    make_room(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    int result = vsnprintf(buffer->bytes + buffer->length, room, format, arguments);
    size_t length = result < 0 ? 0 : (size_t)result;
    char *added = buffer_extend(buffer, length);
    if (length >= room)
        vsnprintf(added, length + 1, format, again);
    va_end(again);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes != NULL ? buffer->bytes : "";
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
