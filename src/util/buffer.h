// A growing run of bytes or text in malloc memory. A zeroed Buffer is empty.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    char *bytes; // followed by a zero byte once anything has been added
    size_t length;
    size_t capacity;
} Buffer;

// Lengthens the buffer, and returns the new bytes for the caller to fill.
char *buffer_extend(Buffer *buffer, size_t length);
void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_append_byte(Buffer *buffer, int byte);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments);
// Shortens it, keeping its memory.
void buffer_truncate(Buffer *buffer, size_t length);
// Never NULL.
const char *buffer_text(const Buffer *buffer);
void buffer_free(Buffer *buffer);
