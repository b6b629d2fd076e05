// Any bytes go through the parser and the format checks, and the accessors are safe on what was read.
#include "fuzz.h"

#include "classfile/class_file.h"

static void use_accessors(const ClassFile *file)
{
    for (uint32_t index = 0; index <= file->pool_count; index++) {
        pool_member(file, index);
        pool_string(file, index);
        pool_number_bits(file, index);
        pool_method_handle(file, index);
        pool_loadable_kind(file, index);
        class_file_bootstrap_method(file, pool_dynamic(file, index).bootstrap_index);
    }
    for (size_t i = 0; i < file->method_count; i++) {
        if (file->methods[i].code != NULL) {
            code_line_number(file, file->methods[i].code, 1);
            code_local_variable(file, file->methods[i].code, 1, 1);
        }
    }
    class_file_source_name(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Arena arena = {.scratch = true};
    ClassFileError error;
    use_accessors(class_file_parse(&arena, bytes, length, &error));
    ClassFileOptions options = {.newest_version = JAVA_VERSION(25)};
    class_file_load(&arena, bytes, length, &options, &error);
    arena_release(&arena);
    return 0;
}
