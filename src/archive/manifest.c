#include "archive/manifest.h"

#include "util/buffer.h"

#include <string.h>
#include <strings.h>

// Takes a line and those that continue it, which start with a space. Like java, drops a last line that has no
// line ending.
static bool take_line(const char **text, const char *end, Buffer *line)
{
    buffer_truncate(line, 0);
    for (const char *start = *text;; start = *text + 1) {
        const char *stop = start;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        if (stop == end)
            return false;
        buffer_append(line, start, (size_t)(stop - start));
        *text = stop + (stop[0] == '\r' && stop + 1 < end && stop[1] == '\n' ? 2 : 1);
        if (line->length == 0 || *text == end || **text != ' ')
            return true;
    }
}

static bool is_attribute_name(const char *text, size_t length)
{
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    return length > 0 && length <= 70 && strspn(text, allowed) == length;
}

Manifest manifest_parse(Arena *arena, const char *text, size_t length)
{
    Manifest manifest = {0};
    const char *end = text + length;
    const char *section = NULL;
    bool between_sections = false;
    Buffer line = {0};
    while (take_line(&text, end, &line)) {
        if (line.length == 0) {
            between_sections = true;
            continue;
        }
        size_t name_length = strcspn(line.bytes, ":");
        if (!is_attribute_name(line.bytes, name_length) || strncmp(line.bytes + name_length, ": ", 2) != 0 ||
            (between_sections && strncasecmp(line.bytes, "Name:", strlen("Name:")) != 0)) {
            manifest.malformed = true;
            break;
        }
        char *name = arena_copy_text(arena, line.bytes, line.length);
        name[name_length] = '\0';
        const char *value = name + name_length + 2;
        if (between_sections)
            section = value;
        between_sections = false;
        const ManifestAttribute **list = section == NULL ? &manifest.main : &manifest.others;
        *list = arena_copy(arena, &(ManifestAttribute){*list, section, name, value}, sizeof **list);
    }
    buffer_free(&line);
    return manifest;
}

const char *manifest_value(const Manifest *manifest, const char *section, const char *name)
{
    if (manifest == NULL)
        return NULL;
    const ManifestAttribute *attribute = section == NULL ? manifest->main : manifest->others;
    for (; attribute != NULL; attribute = attribute->earlier) {
        if ((section == NULL || strcmp(attribute->section, section) == 0) &&
            strcasecmp(attribute->name, name) == 0)
            return attribute->value;
    }
    return NULL;
}
