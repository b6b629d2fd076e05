// Parses a manifest as java.util.jar.Manifest does.
#include "archive/manifest.h"

#include "util/buffer.h"

#include <string.h>
#include <strings.h>

enum {
    LONGEST_LINE = 511, // java's buffer holds this and the line's end
    // java looks for "Class-Path: " and "Multi-Release: true" in the raw text, and misses them if they are
    // folded.
    SHORTEST_FOLDED_LINE = 19,
};

// Takes a line and those that continue it, which start with a space. Like java, drops a last line that has no
// line ending.
static bool take_line(const char **text, const char *end, Buffer *line, Manifest *manifest)
{
    buffer_truncate(line, 0);
    for (const char *start = *text;; start = *text + 1) {
        const char *stop = start;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        manifest->malformed |= stop - *text > LONGEST_LINE;
        if (stop == end)
            return false;
        buffer_append(line, start, (size_t)(stop - start));
        *text = stop + (stop[0] == '\r' && stop + 1 < end && stop[1] == '\n' ? 2 : 1);
        if (line->length == 0 || *text == end || **text != ' ')
            return true;
        manifest->is_unusual |= line->length < SHORTEST_FOLDED_LINE;
    }
}

static bool is_attribute_name(const char *text, size_t length)
{
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    return length > 0 && length <= 70 && strspn(text, allowed) == length;
}

// `earlier` is the attribute before. Only a section of a plausible length is searched.
static bool repeats(const ManifestAttribute *earlier, const char *section, const char *name)
{
    enum { LONGEST_SECTION = 500 };
    for (int count = 0; earlier != NULL && earlier->section == section; earlier = earlier->earlier) {
        if (++count > LONGEST_SECTION || strcasecmp(earlier->name, name) == 0)
            return true;
    }
    return false;
}

Manifest manifest_parse(Arena *arena, const char *text, size_t length)
{
    Manifest manifest = {0};
    const char *end = text + length;
    const char *section = NULL;
    bool between_sections = false;
    Buffer line = {0};
    while (take_line(&text, end, &line, &manifest)) {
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
        manifest.is_unusual |= repeats(section == NULL ? manifest.main : manifest.others, section, name);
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
