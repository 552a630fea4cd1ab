#include "wgsl/scope.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"

wgsl_declaration *gb_wgsl_find_declaration(const wgsl_module *module, const wgsl_name *name) {
    return name->declared ? gb_map_get(&module->scope, &name, sizeof name) : NULL;
}

void gb_wgsl_refuse_redeclaration(wgsl_program *program, const wgsl_name *name, wgsl_span span,
                                  const wgsl_declaration *earlier) {
    gb_wgsl_fail(program, span, "wgsl.redeclared", "'%s' is already declared, at %s", name->text,
                 gb_wgsl_place(program, earlier->span));
}

static void bind(wgsl_program *program, wgsl_module *module, wgsl_name *name, wgsl_span span,
                 wgsl_declaration *declaration) {
    void **slot = gb_map_slot(program->arena, &module->scope, &name, sizeof name);
    const wgsl_declaration *earlier = *slot;
    if (earlier && earlier != declaration)
        gb_wgsl_refuse_redeclaration(program, name, span, earlier);
    *slot = declaration;
    name->declared = true;
}

static wgsl_declaration *find_export(wgsl_program *program, const wgsl_module *module,
                                     const wgsl_name *name, wgsl_span span) {
    wgsl_declaration *found = gb_wgsl_find_declaration(module, name);
    if (found && found->module == module && found->kind != WGSL_DECLARATION_NAMESPACE) {
        if (found->exported)
            return found;
        gb_wgsl_fail(program, span, "wgsl.not-exported",
                     "'%s' is not exported; put 'export' before its declaration, at %s", name->text,
                     gb_wgsl_place(program, found->span));
    }
    gb_suggestion suggestion = {name->text};
    for (const wgsl_declaration *other = module->declarations; other; other = other->next) {
        if (other->exported)
            gb_suggest(&suggestion, other->name->text);
    }
    gb_wgsl_fail(program, span, "wgsl.not-exported", "%s exports no '%s'%s", module->path,
                 name->text, gb_suggestion_text(program->arena, &suggestion));
}

static void bind_import(wgsl_program *program, wgsl_module *module, const wgsl_import *import) {
    for (size_t i = 0; i < import->names.count; i++) {
        const wgsl_imported_name *item = &import->names.items[i];
        wgsl_declaration *declaration;
        if (item->name) {
            declaration = find_export(program, import->module, item->name, item->span);
        } else {
            declaration = GB_NEW(program->arena, wgsl_declaration);
            *declaration = (wgsl_declaration){WGSL_DECLARATION_NAMESPACE, .span = item->local_span,
                                              .name = item->local, .module = import->module};
        }
        bind(program, module, item->local, item->local_span, declaration);
    }
}

void gb_wgsl_bind_names(wgsl_program *program, wgsl_module *module) {
    for (size_t i = 0; i < module->imports.count; i++)
        bind_import(program, module, &module->imports.items[i]);
    for (wgsl_declaration *item = module->declarations; item; item = item->next) {
        if (item->name)
            bind(program, module, item->name, item->span, item);
    }
}

const wgsl_module *gb_wgsl_find_namespace(const wgsl_module *module, const wgsl_node *node) {
    if (node->kind != WGSL_NODE_MEMBER || node->left->kind != WGSL_NODE_NAME ||
        node->left->arguments || node->left->name->local)
        return NULL;
    const wgsl_declaration *found = gb_wgsl_find_declaration(module, node->left->name);
    return found && found->kind == WGSL_DECLARATION_NAMESPACE ? found->module : NULL;
}

static wgsl_meaning look_up_predeclared(wgsl_name *name) {
    for (wgsl_meaning_kind kind = WGSL_MEANS_TYPE; !name->predeclared; kind++) {
        int index = 0;
        if (kind != WGSL_MEANS_NOTHING)
            index = gb_wgsl_find_word(gb_wgsl_predeclared_words(kind), name->text);
        if (index >= 0) {
            name->predeclared = (uint8_t)kind;
            name->index = (uint16_t)index;
        }
    }
    return (wgsl_meaning){name->predeclared, name->index};
}

wgsl_meaning gb_wgsl_look_up(wgsl_program *program, const wgsl_module *module,
                             const wgsl_node *node) {
    if (node->kind == WGSL_NODE_NAME) {
        wgsl_declaration *declaration =
            node->name->local ? node->name->local : gb_wgsl_find_declaration(module, node->name);
        return declaration ? (wgsl_meaning){.declaration = declaration}
                           : look_up_predeclared(node->name);
    }
    const wgsl_module *inner = gb_wgsl_find_namespace(module, node);
    if (!inner)
        return (wgsl_meaning){WGSL_MEANS_NOTHING};
    return (wgsl_meaning){.declaration = find_export(program, inner, node->name, node->span)};
}

static void suggest_names(gb_suggestion *suggestion, const wgsl_program *program,
                          const wgsl_module *module) {
    for (size_t i = program->locals.count; i > 0; i--)
        gb_suggest(suggestion, program->locals.items[i - 1].declaration->name->text);
    for (const wgsl_declaration *item = module->declarations; item; item = item->next) {
        if (item->name)
            gb_suggest(suggestion, item->name->text);
    }
    for (size_t i = 0; i < module->imports.count; i++) {
        const wgsl_import *import = &module->imports.items[i];
        for (size_t j = 0; j < import->names.count; j++)
            gb_suggest(suggestion, import->names.items[j].local->text);
    }
    for (wgsl_meaning_kind kind = WGSL_MEANS_TYPE; kind < WGSL_MEANS_NOTHING; kind++) {
        wgsl_words words = gb_wgsl_predeclared_words(kind);
        for (size_t i = 0; i < words.count; i++)
            gb_suggest(suggestion, wgsl_word_at(words, i));
    }
}

const char *gb_wgsl_undeclared_text(wgsl_program *program, const wgsl_module *module,
                                    const char *name) {
    /* Each search reads every name, and reflecting goes on after an undeclared type. */
    enum {
        MOST_SEARCHES = 8
    };
    gb_suggestion suggestion = {name};
    if (program->suggestion_searches++ < MOST_SEARCHES)
        suggest_names(&suggestion, program, module);
    return gb_format(program->arena, "'%s' is not declared%s", name,
                     gb_suggestion_text(program->arena, &suggestion));
}

static const char *describe(wgsl_meaning meaning) {
    static const char *const predeclared[] = {
        [WGSL_MEANS_TYPE] = "a type",
        [WGSL_MEANS_SPACE] = "an address space",
        [WGSL_MEANS_ACCESS] = "an access mode",
        [WGSL_MEANS_TEXTURE] = "a texture type",
        [WGSL_MEANS_BUILTIN] = "a builtin function",
        [WGSL_MEANS_FORMAT] = "a texel format",
    };
    return meaning.declaration ? gb_wgsl_declaration_noun(meaning.declaration->kind)
                               : predeclared[meaning.kind];
}

void gb_wgsl_refuse_meaning(wgsl_program *program, const wgsl_module *module, const wgsl_node *node,
                            const char *wanted) {
    wgsl_meaning meaning = gb_wgsl_look_up(program, module, node);
    if (meaning.kind != WGSL_MEANS_NOTHING)
        gb_wgsl_fail(program, node->span, "wgsl.wrong-kind-of-name", "expected %s, but '%s' is %s",
                     wanted, node->name->text, describe(meaning));
    if (node->kind != WGSL_NODE_NAME)
        gb_wgsl_fail(program, node->span, "wgsl.wrong-kind-of-name", "expected %s", wanted);
    if (strcmp(node->name->text, "null") == 0)
        gb_wgsl_fail(program, node->span, "wgsl.undeclared",
                     "'null' is not declared; a null pointer is its type's zero value, as in "
                     "ptr<device, T>()");
    program->suggestion_searches = 0;
    gb_wgsl_fail(program, node->span, "wgsl.undeclared", "%s",
                 gb_wgsl_undeclared_text(program, module, node->name->text));
}
