grebe_find_spirv_tools()

add_library(fuzz-support STATIC target.c validate.c)
target_link_libraries(fuzz-support PUBLIC grebe::grebe PRIVATE deps::spirv-tools)
target_include_directories(fuzz-support PUBLIC .. "${PROJECT_SOURCE_DIR}/src")
target_include_directories(fuzz-support SYSTEM PUBLIC "${SPIRV_HEADERS_INCLUDE_DIR}")

# Coverage of a mutator would only mislead libFuzzer.
add_library(fuzz-mutate-spirv OBJECT mutate_spirv.c)
add_library(fuzz-mutate-text OBJECT mutate_text.c)
foreach(mutator fuzz-mutate-spirv fuzz-mutate-text)
    target_link_libraries(${mutator} PRIVATE fuzz-support)
    target_compile_options(${mutator} PRIVATE $<$<BOOL:${GREBE_FUZZ}>:-fno-sanitize=all>)
endforeach()

# The fuzz preset links NAME.c with libFuzzer. Any other build replays inputs/NAME through it.
function(grebe_fuzz_target name mutator)
    if(GREBE_FUZZ)
        grebe_program(fuzz-${name} . ${name}.c)
        target_link_libraries(fuzz-${name} PRIVATE fuzz-support fuzz-mutate-${mutator})
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        grebe_test(fuzz-${name} ${name}.c replay.c)
        target_link_libraries(test-fuzz-${name} PRIVATE fuzz-support test-shaders)
        target_compile_definitions(test-fuzz-${name} PRIVATE TARGET_NAME="${name}")
    endif()
endfunction()

grebe_fuzz_target(spirv spirv)
grebe_fuzz_target(schema text)
grebe_fuzz_target(wgsl text)
