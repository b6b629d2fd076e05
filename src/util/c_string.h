// Small questions about C strings.
#pragma once

#include <stdbool.h>
#include <string.h>

// What follows `prefix`, or NULL if the text does not start with it.
static inline const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return text_after(text, prefix) != NULL;
}

static inline bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

static inline bool text_equals(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

// Returns `text`.
static inline char *text_replace(char *text, char from, char to)
{
    for (char *next = strchr(text, from); next != NULL; next = strchr(next + 1, from))
        *next = to;
    return text;
}
