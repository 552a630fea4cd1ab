target_sources(grebe PRIVATE
    # Text to syntax
    files.c lexer.c literals.c modules.c names.c source.c
    parse_attribute.c parse_declaration.c parse_directive.c parse_expression.c parse_statement.c
    parser.c
    # Names and types
    declarations.c layouts.c order.c predeclared.c scope.c type_rules.c type_syntax.c types.c
    # Expressions and constants
    access.c construct.c expression.c numbers.c overloads.c
    fold.c fold_bits.c fold_number.c fold_real.c fold_vector.c
    program.c reflect.c)
