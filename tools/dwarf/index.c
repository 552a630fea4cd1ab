#include "dwarf/index.h"

#include <dwarf.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    BUCKET_COUNT = 1 << 14,
    ENTRIES_AT_ONCE = 256,
    MAX_SCOPE_DEPTH = 64,
    MAX_TYPEDEF_DEPTH = 64,
};

bool is_record(Dwarf_Die *type) {
    int tag = dwarf_tag(type);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

/* With -fdebug-types-section, what a unit holds is a stub that names the real type. */
static bool resolve(Dwarf_Die *type) {
    Dwarf_Attribute signature;
    if (dwarf_peel_type(type, type) != 0)
        return false;
    return !dwarf_attr(type, DW_AT_signature, &signature) || dwarf_formref_die(&signature, type);
}

bool type_of(Dwarf_Die *entry, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type) &&
           resolve(type);
}

const char *typedef_name_of(Dwarf_Die *entry) {
    const char *name = NULL;
    Dwarf_Die type = *entry;
    Dwarf_Attribute attribute;
    for (int depth = 0;
         depth < MAX_TYPEDEF_DEPTH &&
         dwarf_formref_die(dwarf_attr_integrate(&type, DW_AT_type, &attribute), &type);
         depth++) {
        if (dwarf_tag(&type) == DW_TAG_typedef)
            name = dwarf_diename(&type);
        else if (dwarf_tag(&type) == DW_TAG_array_type)
            break;
    }
    return name;
}

static named_die **bucket_of(const type_index *index, const char *name) {
    uint32_t hash = 0;
    /* A template's arguments can run to kilobytes. */
    for (; *name && *name != '<'; name++)
        hash = hash * 31 + (unsigned char)*name;
    return &index->buckets[hash % BUCKET_COUNT];
}

static const named_die *add_entry(type_index *index, Dwarf_Die *die, const named_die *scope) {
    const char *name = dwarf_diename(die);
    if (!name)
        return scope;
    if (index->spare_count == 0) {
        index->spare = NEW(index->memory, named_die, ENTRIES_AT_ONCE);
        index->spare_count = ENTRIES_AT_ONCE;
    }
    named_die *entry = &index->spare[--index->spare_count];
    named_die **bucket = bucket_of(index, name);
    *entry = (named_die){name, scope, *bucket, *die};
    *bucket = entry;
    return entry;
}

static void add_children(type_index *index, Dwarf_Die *parent, const named_die *scope, int depth) {
    Dwarf_Die die;
    if (depth > MAX_SCOPE_DEPTH || dwarf_child(parent, &die) != 0)
        return;
    do {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_typedef)
            add_entry(index, &die, scope);
        else if (tag == DW_TAG_namespace || is_record(&die))
            add_children(index, &die, add_entry(index, &die, scope), depth + 1);
        else if (index->has_locals && (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block))
            add_children(index, &die, scope, depth + 1);
    } while (dwarf_siblingof(&die, &die) == 0);
}

static void add_units(type_index *index, Dwarf *debug) {
    Dwarf_Die unit;
    Dwarf_Die split;
    uint8_t kind;
    for (Dwarf_CU *at = NULL; dwarf_get_units(debug, at, &at, NULL, &kind, &unit, &split) == 0;) {
        Dwarf_Die *contents = kind == DW_UT_skeleton ? &split : &unit;
        if (!contents->addr)
            continue;
        index->has_units = true;
        add_children(index, contents, NULL, 0);
    }
}

/* An archive has a module for each of its members. */
static int add_module(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr start,
                      void *index) {
    (void)data;
    (void)name;
    (void)start;
    Dwarf_Addr bias;
    Dwarf *debug = dwfl_module_getdwarf(module, &bias);
    if (debug)
        add_units(index, debug);
    /* dwz moves the types that several programs share into a file of their own. */
    if (debug && dwarf_getalt(debug))
        add_units(index, dwarf_getalt(debug));
    return DWARF_CB_OK;
}

static void build(type_index *index) {
    index->buckets = NEW(index->memory, named_die *, BUCKET_COUNT);
    dwfl_getmodules(index->session, add_module, index, 0);
}

exit_code open_index(pool *memory, const char *path, type_index *index) {
    /* Unlike libdw alone, libdwfl applies an object file's relocations. */
    static const Dwfl_Callbacks callbacks = {
        .find_debuginfo = dwfl_standard_find_debuginfo,
        .section_address = dwfl_offline_section_address,
    };
    *index = (type_index){memory, must_have(dwfl_begin(&callbacks))};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return FAIL(EXIT_BAD_INPUT, "cannot read '%s': %s", path, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return FAIL(EXIT_BAD_INPUT, "cannot read '%s': it is not a regular file", path);
    if (!dwfl_report_offline(index->session, "", path, -1))
        return FAIL(EXIT_BAD_INPUT,
                    "cannot read '%s' as an ELF object file, archive or program: %s", path,
                    dwfl_errmsg(-1));
    dwfl_report_end(index->session, NULL, NULL);
    build(index);
    if (!index->has_units)
        return FAIL(EXIT_BAD_INPUT,
                    "'%s' has no debug information; compile it with -g (in a Cargo profile, "
                    "debug = true), and do not strip it",
                    path);
    return EXIT_DONE;
}

void close_index(type_index *index) {
    dwfl_end(index->session);
}

/* Returns what follows the last "::" that is outside a template's arguments. */
static const char *last_part(const char *name) {
    const char *part = name;
    for (; *name && *name != '<'; name++) {
        if (name[0] == ':' && name[1] == ':')
            part = name + 2;
    }
    return part;
}

/* Whether the scopes end with the `length` bytes of "outer::inner::". A lone "::" is no scope. */
static bool is_within(const named_die *scope, const char *scopes, size_t length) {
    for (; length > 2; scope = scope->scope) {
        size_t size = scope ? strlen(scope->name) : 0;
        if (!scope || size + 2 > length || memcmp(scopes + length - 2, "::", 2) != 0 ||
            memcmp(scopes + length - 2 - size, scope->name, size) != 0)
            return false;
        length -= size + 2;
    }
    return length == 0 || (length == 2 && !scope);
}

const named_die *find_definition(type_index *index, const char *name, const named_die *previous,
                                 Dwarf_Die *definition) {
    const char *part = last_part(name);
    for (const named_die *entry = previous ? previous->next : *bucket_of(index, part); entry;
         entry = entry->next) {
        *definition = entry->die;
        if (strcmp(entry->name, part) == 0 &&
            is_within(entry->scope, name, (size_t)(part - name)) && resolve(definition) &&
            is_record(definition) && !dwarf_hasattr(definition, DW_AT_declaration))
            return entry;
    }
    if (previous || index->has_locals)
        return NULL;
    /* Functions are most of the information, so they are searched only for want of anything else.
     */
    index->has_locals = true;
    build(index);
    return find_definition(index, name, NULL, definition);
}

const char *qualified_name(pool *memory, const named_die *entry) {
    if (!entry->scope)
        return entry->name;
    return pool_format(memory, "%s::%s", qualified_name(memory, entry->scope), entry->name);
}
