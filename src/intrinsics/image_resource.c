// A resource that is in no known package, such as a list of services, is sought in every module of the JDK.
// The VM has the image open already, so the JDK's own reader of it need not even start.
#include "intrinsics/intrinsic.h"
#include "loader/loader.h"
#include "util/utf8.h"

#define READER "jdk/internal/module/SystemModuleFinders$SystemModuleReader"

LAYOUT(reader, READER, STRING "Z", module, closed);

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
