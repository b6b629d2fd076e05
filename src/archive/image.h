// The JDK's image, lib/modules: the classes and resources of all its modules in one file. An Image is malloc
// and mapped memory, and so are the names it returns. Any thread may use it.
#pragma once

#include "archive/contents.h"

typedef struct Image Image;

// Touches no page of the file. On NULL, `*error` is in `arena`.
Image *image_open(Arena *arena, const char *java_home, const char **error);
void image_close(Image *image);

// The module that holds a package ("java/lang"), or NULL.
const char *image_module_of_package(const Image *image, const char *package, size_t length);
// Copies a class ("java/lang/Object") into the arena. A NULL `module` means the one that holds its package.
Contents image_read_class(const Image *image, Arena *arena, const char *module, const char *name);
// The same, but the bytes are those of image_mapping unless they are compressed, and no zero follows them.
Contents image_map_class(const Image *image, Arena *arena, const char *module, const char *name);
// `path` is like "/java.base/java/lang/Object.class".
bool image_contains(const Image *image, const char *path);
// The options that `jlink --add-options` has put in the image, copied into the arena. Most images have none.
Contents image_read_options(const Image *image, Arena *arena);

// Iterates over the classes: start `*position` at 0. `*name` is in `arena`.
bool image_next_class(const Image *image, Arena *arena, size_t *position, const char **module,
                      const char **name);

// The whole file, mapped read-only, for the JDK's own reader. It lies at IMAGE_START, if that was free.
const void *image_mapping(const Image *image, size_t *size);
const char *image_path(const Image *image);
