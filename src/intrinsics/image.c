// What the JDK does most with its own image of modules.
#include "intrinsics/intrinsic.h"
#include "loader/loader.h"
#include "util/utf8.h"

#define READER "jdk/internal/module/SystemModuleFinders$SystemModuleReader"

LAYOUT(reader, READER, STRING "Z", module, closed);
LAYOUT(image, "jdk/internal/jimage/BasicImageReader", "Ljava/nio/ByteBuffer;", strings);
LAYOUT(buffer, "java/nio/DirectByteBuffer", "I", limit);

// A resource that is in no known package, such as a list of services, is sought in every module of the JDK.
// The VM has the image open already, so the JDK's own reader of it need not even start.
INTRINSIC(contains)
{
    if (!reader_known() || args[1].ref == 0 || OBJECT_FIELD(bool, args[0].ref, reader.closed))
        return false;
    Text module = text_of(object_get_ref(args[0].ref, reader.module)), name = text_of(args[1].ref);
    char path[256];
    if (module.coder != STRING_LATIN1 || name.coder != STRING_LATIN1 ||
        (size_t)module.length + (size_t)name.length + sizeof "//" > sizeof path)
        return false;
    char *end = mempcpy(stpcpy(mempcpy(stpcpy(path, "/"), module.bytes, text_size(module)), "/"), name.bytes,
                        text_size(name));
    *end = '\0';
    return strchr(path, '\0') == end && utf8_is_ascii(path, (size_t)(end - path)) &&
           give_int(args, image_contains(loader_options.image, path));
}

NATIVES(image_resource, READER, {"containsImageLocation", "(" STRING ")Z", .intrinsic = contains});

// A compiler that lists a package of the JDK has each name in it decoded several times.
INTRINSIC(get_string)
{
    Ref strings = image_known() && buffer_known() ? object_get_ref(args[0].ref, image.strings) : 0;
    if (strings == 0 || !class_is_subclass(object_class(strings), buffer.class))
        return false;
    int32_t offset = args[1].i, limit = OBJECT_FIELD(int32_t, strings, buffer.limit);
    if (!range_fits(offset, 1, limit))
        return false;
    char *start = OBJECT_FIELD(char *, strings, jdk.buffer_address) + offset;
    size_t length = strnlen(start, (size_t)(limit - offset));
    return length < (size_t)(limit - offset) && utf8_is_ascii(start, length) &&
           give_text(thread, args, text_latin1((uint8_t *)start, (int32_t)length));
}

NATIVES(image_reader, "jdk/internal/jimage/BasicImageReader",
        {"getString", "(I)" STRING, .intrinsic = get_string});
