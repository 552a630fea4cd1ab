target_sources(grebe PRIVATE
    half.c identifier.c owned.c reflection.c type_name.c type_text.c types.c
    described.c host.c schema.c uniform.c
    bytes.c check.c compare.c find.c report.c structs.c values.c
    c_header.c c_names.c c_plan.c)
