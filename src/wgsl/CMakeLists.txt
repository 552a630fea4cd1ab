# The headers in this folder are what other layers and the phases share.
target_sources(grebe PRIVATE program.c reflect.c root.c)

# Files to syntax
target_sources(grebe PRIVATE
    parse/attribute.c parse/declaration.c parse/directive.c parse/expression.c parse/files.c
    parse/lexer.c parse/literals.c parse/modules.c parse/names.c parse/parser.c parse/source.c
    parse/statement.c)

# Types and their layouts
target_sources(grebe PRIVATE
    types/layouts.c types/predeclared.c types/rules.c types/spelling.c types/types.c)

# Constant evaluation
target_sources(grebe PRIVATE
    fold/arithmetic.c fold/bits.c fold/fold.c fold/numbers.c fold/real.c fold/vector.c)

# Syntax to the checked tree
target_sources(grebe PRIVATE
    check/access.c check/aliases.c check/buffers.c check/calls.c check/construct.c
    check/declarations.c check/entries.c check/expression.c check/locals.c check/order.c
    check/overloads.c check/ports.c check/scope.c check/shader.c check/statements.c
    check/textures.c check/uses.c)
