// Fills in `jdk` as the classes of classes.def are loaded, and checks that they have the fields listed there.
#include "runtime/jdk/jdk.h"

#include "runtime/object.h"

VM_STATE Jdk jdk;

typedef enum { ROW_EARLY_CLASS, ROW_CLASS, ROW_REQUIRED, ROW_OPTIONAL, ROW_INJECTED } RowKind;

typedef struct {
    RowKind kind;
    uint16_t flags; // ACC_STATIC, or 0
    const char *name, *descriptor;
    Class **class;
    uint32_t *offset;
} Row;

static const Row rows[] = {
#define EARLY_CLASS(member, name) {ROW_EARLY_CLASS, 0, name, .class = &jdk.member},
#define CLASS(member, name) {ROW_CLASS, 0, name, .class = &jdk.member},
#define REQUIRED(member, name, descriptor) {ROW_REQUIRED, 0, name, descriptor, .offset = &jdk.member},
#define OPTIONAL(member, name, descriptor) {ROW_OPTIONAL, 0, name, descriptor, .offset = &jdk.member},
#define INJECTED(member, name, descriptor) {ROW_INJECTED, 0, name, descriptor, .offset = &jdk.member},
#define REQUIRED_STATIC(member, name, descriptor)                                                            \
    {ROW_REQUIRED, ACC_STATIC, name, descriptor, .offset = &jdk.member},
#define OPTIONAL_STATIC(member, name, descriptor)                                                            \
    {ROW_OPTIONAL, ACC_STATIC, name, descriptor, .offset = &jdk.member},
#define MOVED REQUIRED
#include "runtime/jdk/classes.def"
};

static VM_STATE Table class_rows; // by the class's name

void jdk_start(void)
{
    jdk.constructor_name = symbol_of("<init>");
    jdk.initializer_name = symbol_of("<clinit>");
    jdk.no_arguments = symbol_of("()V");
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->class != NULL)
            table_put(&class_rows, &permanent_arena, symbol_of(row->name), (void *)row);
    }
}

Symbol jdk_next_early_class(size_t *position)
{
    while (*position < COUNT_OF(rows) && rows[*position].kind != ROW_EARLY_CLASS)
        ++*position;
    return *position < COUNT_OF(rows) ? symbol_of(rows[(*position)++].name) : NULL;
}

// The rows of a class's fields follow its own. This gives NULL after the last.
static const Row *next_field(const Row *row)
{
    return row != NULL && row + 1 < rows + COUNT_OF(rows) && row[1].offset != NULL ? row + 1 : NULL;
}

static Field field_of_row(const Row *row)
{
    return (Field){.name = symbol_of(row->name),
                   .descriptor = symbol_of(row->descriptor),
                   .flags = ACC_PRIVATE | row->flags};
}

static const Field *find_field(const Class *class, Field wanted)
{
    for (size_t i = 0; i < (size_t) class->field_count + class->injected_count; i++) {
        const Field *field = &class->fields[i];
        if (field->name == wanted.name && field->descriptor == wanted.descriptor &&
            (field->flags & ACC_STATIC) == (wanted.flags & ACC_STATIC))
            return field;
    }
    return NULL;
}

size_t jdk_injected_fields(const Class *class, Field injected[JDK_MAX_INJECTED])
{
    size_t count = 0;
    for (const Row *row = table_get(&class_rows, class->name); (row = next_field(row)) != NULL;) {
        if (row->kind == ROW_INJECTED && find_field(class, field_of_row(row)) == NULL)
            injected[count++] = field_of_row(row);
    }
    return count;
}

// Threads that race to define a class write the same offsets here.
bool jdk_note_fields(const Class *class, Field *missing)
{
    for (const Row *row = table_get(&class_rows, class->name); (row = next_field(row)) != NULL;) {
        *missing = field_of_row(row);
        const Field *field = find_field(class, *missing);
        if (field != NULL)
            *row->offset = field->offset;
        else if (row->kind == ROW_REQUIRED)
            return false;
    }
    return true;
}

// The collector knows nothing of Java, so it is told which shapes are special. Subclasses inherit the kind.
static void tell_collector(Class *class)
{
    const struct {
        const Class *class;
        ShapeKind kind;
    } kinds[] = {
        {jdk.class_class, SHAPE_MIRROR},          {jdk.loader_class, SHAPE_LOADER},
        {jdk.soft_reference_class, SHAPE_SOFT},   {jdk.weak_reference_class, SHAPE_WEAK},
        {jdk.final_reference_class, SHAPE_FINAL}, {jdk.phantom_reference_class, SHAPE_PHANTOM},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].class == class)
            class->shape.kind = kinds[i].kind;
    }
    heap_layout.mirror_shape = jdk.class_target;
    heap_layout.loader_roots = jdk.loader_roots;
    heap_layout.referent = jdk.reference_referent;
    heap_layout.queue = jdk.reference_queue;
    heap_layout.next = jdk.reference_next;
    heap_layout.discovered = jdk.reference_discovered;
    heap_layout.timestamp = jdk.soft_reference_timestamp;
    heap_layout.null_queue = narrow(jdk.null_queue_class);
}

void jdk_note_class(Class *class)
{
    const Row *row = table_get(&class_rows, class->name);
    if (row == NULL)
        return;
    __atomic_store_n(row->class, class, __ATOMIC_RELEASE);
    if (row->kind == ROW_EARLY_CLASS)
        tell_collector(class);
    if (class == jdk.string_class &&
        (jdk.string_value != STRING_VALUE_OFFSET || jdk.string_hash != STRING_HASH_OFFSET ||
         jdk.string_coder != STRING_CODER_OFFSET || jdk.string_hash_is_zero != STRING_HASH_IS_ZERO_OFFSET))
        vm_give_up("this JDK's java.lang.String has fields that minijvm does not know");
}

Method *jdk_find_method(const char *class_name, const char *name, const char *descriptor)
{
    const Class *class = table_get(&bootstrap_loader.classes, symbol_of(class_name));
    return class != NULL ? class_declared_method(class, symbol_of(name), symbol_of(descriptor)) : NULL;
}

Ref jdk_thread_holder(Ref thread_object)
{
    return jdk.thread_holder == 0 ? thread_object : object_get_ref(thread_object, jdk.thread_holder);
}

SourceLauncher jdk_source_launcher(const Image *image)
{
    Arena arena = {.scratch = true};
    SourceLauncher launcher = {0};
    if (image_read_class(image, &arena, NULL, "com/sun/tools/javac/launcher/SourceLauncher").bytes != NULL)
        launcher = (SourceLauncher){"jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher",
                                    "sun.java.launcher.mode=source"};
    else if (image_read_class(image, &arena, NULL, "com/sun/tools/javac/launcher/Main").bytes != NULL)
        launcher.program = "jdk.compiler/com.sun.tools.javac.launcher.Main";
    arena_release(&arena);
    return launcher;
}
