target_sources(grebe PRIVATE compile.c lower.c)
if(GREBE_HAS_GPU)
    target_sources(grebe PRIVATE pipeline.c)
endif()

target_sources(grebe PRIVATE
    spirv/module.c spirv/types.c spirv/constants.c spirv/overrides.c spirv/lines.c
    spirv/places.c spirv/transfer.c spirv/bindings.c
    spirv/expressions.c spirv/operators.c spirv/builtins.c spirv/invocations.c spirv/textures.c
    spirv/flow.c spirv/statements.c spirv/functions.c spirv/ports.c spirv/entry.c)
