// --list: the heading, the constant pool and the members.
#include "tools/inspect/flags.h"
#include "tools/inspect/list/listing.h"
#include "tools/inspect/pool_text.h"
#include "tools/inspect/signature.h"
#include "tools/inspect/views.h"
#include "util/c_string.h"

#include <limits.h>
#include <sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

static void list_origin(Listing *listing, const char *location)
{
    const char *in_jar = strstr(location, "!/");
    const char *path = arena_copy_text(listing->arena, location,
                                       in_jar != NULL ? (size_t)(in_jar - location) : strlen(location));
    char canonical[PATH_MAX];
    struct stat status;
    bool is_file = realpath(path, canonical) != NULL && stat(canonical, &status) == 0;
    if (is_file)
        location = arena_format(listing->arena, "%s%s%s", in_jar != NULL ? "jar:file://" : "", canonical,
                                in_jar != NULL ? in_jar : "");
    pool_text_append_plain(&listing->piece, (Utf8){location, strlen(location)});
    say(listing, "Classfile %b\n");

    struct tm time;
    char date[32];
    if (is_file && localtime_r(&status.st_mtime, &time) != NULL &&
        strftime(date, sizeof date, "%b", &time) > 0)
        say(listing, "  Last modified %s %d, %d; size %d bytes\n", date, time.tm_mday, time.tm_year + 1900,
            listing->file->length);
    else
        say(listing, "  Size %d bytes\n", listing->file->length);
    char checksum[SHA256_DIGEST_STRING_LENGTH];
    say(listing, "  SHA-256 checksum %s\n",
        SHA256Data(listing->file->bytes, listing->file->length, checksum));
}

// The text of the owner's Signature attribute; NULL bytes if it has none.
static Utf8 generic_signature(const Listing *listing, const Part *owner)
{
    return pool_utf8_bytes(
        listing->file, attribute_part(part_attribute(listing->file, owner, ATTRIBUTE_Signature), 0)->value);
}

static void say_modifiers(Listing *listing, FlagsOwner owner, uint32_t flags)
{
    flags_append_modifiers(&listing->piece, owner, flags);
    say(listing, "%b");
}

static void list_flags(Listing *listing, FlagsOwner owner, uint32_t flags)
{
    flags_append_names(&listing->piece, owner, flags, ", ");
    say(listing, "flags: (0x%04x) %b\n", flags);
}

static void say_supertypes(Listing *listing, const Part *root)
{
    const ClassFile *file = listing->file;
    bool is_interface = file->flags & ACC_INTERFACE;
    const char *generic = signature_of_class(listing->arena, generic_signature(listing, root), is_interface,
                                             listing->request.options.code_only);
    if (generic != NULL) {
        say(listing, "%s", generic);
        return;
    }
    if (!is_interface && file->super_class != 0 && file->super_name != symbol_of("java/lang/Object"))
        say(listing, " extends %n", file->super_class);
    const char *joint = is_interface ? " extends " : " implements ";
    FOR_EACH_ROW(interface, part_named(root, "interfaces"))
    {
        say(listing, "%s%n", joint, interface->value);
        joint = ",";
    }
}

static void list_declaration(Listing *listing, const Part *root)
{
    const ClassFile *file = listing->file;
    const Part *source = part_attribute(file, root, ATTRIBUTE_SourceFile);
    if (source->is_whole)
        say(listing, "%sCompiled from \"%u\"\n", listing->request.options.code_only ? "" : "  ",
            part_value(source, "sourcefile_index"));
    say_modifiers(listing, FLAGS_CLASS, file->flags);
    const Part *module = part_attribute(file, root, ATTRIBUTE_Module);
    if ((file->flags & ACC_MODULE) && module->is_whole) {
        say_modifiers(listing, FLAGS_MODULE, part_value(module, "module_flags"));
        say(listing, "module %n", part_value(module, "module_name_index"));
        if (part_value(module, "module_version_index") != 0)
            say(listing, "@%u", part_value(module, "module_version_index"));
    } else {
        say(listing, "%s %n", file->flags & ACC_INTERFACE ? "interface" : "class", file->this_class);
    }
    say_supertypes(listing, root);
    say(listing, listing->request.options.code_only ? " " : "\n");
}

static void list_summary(Listing *listing, const Part *root)
{
    const ClassFile *file = listing->file;
    listing->indent++;
    say(listing, "minor version: %d\nmajor version: %d\n", file->minor_version, file->major_version);
    if (file->flags_offset != 0) {
        list_flags(listing, FLAGS_CLASS, file->flags);
        say(listing, "this_class: #%d\t// %v\n", file->this_class, file->this_class);
        say(listing, file->super_class != 0 ? "super_class: #%d\t// %v\n" : "super_class: #%d\n",
            file->super_class, file->super_class);
    }
    if (part_named(root, "attributes_count")->is_whole)
        say(listing, "interfaces: %d, fields: %d, methods: %d, attributes: %d\n",
            part_value(root, "interfaces_count"), part_value(root, "fields_count"),
            part_value(root, "methods_count"), part_value(root, "attributes_count"));
    listing->indent--;
}

static const char *operands_format(ConstantTag tag)
{
    switch (tag) {
    case CONSTANT_Fieldref:
    case CONSTANT_Methodref:
    case CONSTANT_InterfaceMethodref:
        return "#%d.#%d\t// ";
    case CONSTANT_NameAndType:
    case CONSTANT_Dynamic:
    case CONSTANT_InvokeDynamic:
        return "#%d:#%d\t// ";
    case CONSTANT_MethodHandle:
        return "%d:#%d\t// ";
    case CONSTANT_MethodType:
        return "#%d\t//  ";
    default:
        return tag >= CONSTANT_Class ? "#%d\t// " : "";
    }
}

static void list_pool(Listing *listing, const Part *pool)
{
    int width = snprintf(NULL, 0, "#%u", pool->value);
    SAY_HEADING(listing, "Constant pool:\n");
    FOR_EACH_ROW(entry, pool)
    {
        ConstantTag tag = entry->first->value;
        buffer_format(&listing->piece, "#%u", entry->value);
        say(listing, "%*b = %-18s ", width, pool_tag_name(tag));
        say(listing, operands_format(tag), part_at(entry, 1)->value, part_at(entry, 2)->value);
        say(listing, "%v\n", entry->value);
    }
    listing->indent--;
}

void list_variable(Listing *listing, const Part *variable)
{
    uint32_t descriptor = part_value(variable, "descriptor_index");
    const char *type = signature_of_field(listing->arena, generic_signature(listing, variable));
    if (type == NULL)
        type = signature_of_field(listing->arena, pool_utf8_bytes(listing->file, descriptor));
    SAY_HEADING(listing, "%s %u;\n", type != NULL ? type : "???", part_value(variable, "name_index"));
    if (!listing->request.options.code_only)
        say(listing, "descriptor: %u\n", descriptor);
}

static void list_field(Listing *listing, const Part *field)
{
    say_modifiers(listing, FLAGS_FIELD, part_value(field, "access_flags"));
    list_variable(listing, field);
    if (!listing->request.options.code_only) {
        list_flags(listing, FLAGS_FIELD, part_value(field, "access_flags"));
        list_attributes(listing, field);
    }
    listing->indent--;
    say(listing, "\n");
}

static void say_parameters(Listing *listing, const char *parameters, uint32_t flags)
{
    const char *last_array = NULL;
    for (const char *next = parameters; (flags & ACC_VARARGS) && (next = strstr(next, "[]")) != NULL; next++)
        last_array = next;
    if (last_array != NULL)
        buffer_format(&listing->piece, "%.*s...", (int)(last_array - parameters), parameters);
    say(listing, "(%b%s)", last_array != NULL ? last_array + strlen("[]") : parameters);
}

static void say_throws(Listing *listing, const Part *method, const char *generic)
{
    const Part *exceptions = part_attribute(listing->file, method, ATTRIBUTE_Exceptions);
    if (!exceptions->is_whole)
        return;
    say(listing, " throws %s", generic);
    if (*generic == '\0')
        list_class_names(listing, attribute_part(exceptions, 1));
}

static void list_method(Listing *listing, const Part *method)
{
    const ClassFile *file = listing->file;
    uint32_t flags = part_value(method, "access_flags");
    uint32_t descriptor = part_value(method, "descriptor_index");
    Symbol name = pool_utf8(file, part_value(method, "name_index"));
    bool brief = listing->request.options.code_only;
    MethodSignature signature;
    if (!signature_of_method(listing->arena, generic_signature(listing, method), brief, &signature) &&
        !signature_of_method(listing->arena, pool_utf8_bytes(file, descriptor), brief, &signature))
        signature = (MethodSignature){"", "???", "???", "", 0};

    bool is_initializer = name == symbol_of("<clinit>");
    say_modifiers(listing, FLAGS_METHOD, flags);
    if ((file->flags & ACC_INTERFACE) && !(flags & (ACC_ABSTRACT | ACC_STATIC | ACC_PRIVATE)) &&
        !is_initializer && file->major_version >= JAVA_VERSION(8))
        say(listing, "default ");
    if (*signature.type_parameters != '\0')
        say(listing, "%s ", signature.type_parameters);
    if (is_initializer)
        say(listing, "{}");
    else if (name == symbol_of("<init>"))
        say(listing, "%n", file->this_class);
    else
        say(listing, "%s %u", signature.result, part_value(method, "name_index"));
    if (!is_initializer)
        say_parameters(listing, signature.parameters, flags);
    say_throws(listing, method, signature.exceptions);
    SAY_HEADING(listing, ";\n");

    listing->method = method;
    if (!brief) {
        say(listing, "descriptor: %u\n", descriptor);
        list_flags(listing, FLAGS_METHOD, flags);
        list_attributes(listing, method);
    } else if (part_attribute(file, method, ATTRIBUTE_Code)->is_whole) {
        list_code(listing, part_attribute(file, method, ATTRIBUTE_Code));
    }
    listing->indent--;
}

// Whole or not, a member can be listed if its descriptor was reached.
static bool is_wanted(const Listing *listing, const Part *member)
{
    const ListOptions *options = &listing->request.options;
    if (!part_named(member, "descriptor_index")->is_whole)
        return false;
    if (options->method == NULL)
        return !options->code_only || options->private_members ||
               !(part_value(member, "access_flags") & ACC_PRIVATE);
    Symbol name = pool_utf8(listing->file, part_value(member, "name_index"));
    const char *rest = name != NULL ? text_after(options->method, name->text) : NULL;
    Symbol descriptor = pool_utf8(listing->file, part_value(member, "descriptor_index"));
    return rest != NULL && descriptor != NULL && descriptor->text[0] == '(' &&
           (*rest == '\0' || (*rest == '(' && text_starts_with(descriptor->text, rest)));
}

static size_t list_methods(Listing *listing, const Part *root)
{
    size_t count = 0;
    for (const Part *method = part_named(root, "methods")->first; method != NULL; method = method->next) {
        if (is_wanted(listing, method)) {
            say(listing, count++ > 0 ? "\n" : "");
            list_method(listing, method);
        }
    }
    return count;
}

static void list_members(Listing *listing, const Part *root)
{
    SAY_HEADING(listing, "{\n");
    for (const Part *field = part_named(root, "fields")->first; field != NULL; field = field->next) {
        if (is_wanted(listing, field))
            list_field(listing, field);
    }
    list_methods(listing, root);
    listing->indent--;
    if (part_named(root, "methods")->is_whole)
        say(listing, "}\n");
}

static void list_everything(Listing *listing, const char *location, const Part *root)
{
    list_origin(listing, location);
    if (listing->file->flags_offset != 0)
        list_declaration(listing, root);
    if (part_named(root, "major_version")->is_whole)
        list_summary(listing, root);
    if (part_named(root, "constant_pool_count")->is_whole)
        list_pool(listing, part_named(root, "constant_pool"));
    if (part_named(root, "fields_count")->is_whole)
        list_members(listing, root);
    list_attributes(listing, root);
}

size_t list_class(const ListRequest *request, Arena *arena, const char *location, const Anatomy *anatomy)
{
    const Part *root = anatomy->root;
    // The root stands in for the method of a Code attribute that is out of place.
    Listing listing = {.request = *request, .arena = arena, .file = anatomy->file, .method = root};
    size_t method_count = 0;
    if (request->options.method != NULL) {
        method_count = list_methods(&listing, root);
    } else if (!request->options.code_only) {
        list_everything(&listing, location, root);
    } else if (anatomy->file->flags_offset != 0) {
        list_declaration(&listing, root);
        list_members(&listing, root);
    }
    listing_finish(&listing);
    return method_count;
}
