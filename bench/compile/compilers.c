/* compilers beside PEER: prints Grebe's and the peer's microseconds for a shader, once warm.
 * compilers first COMPILER: prints the microseconds of this process's first compile. */
#include <grebe/compile.h>
#include <grebe/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "peers.h"

enum {
    ROUNDS = 21,
    MESHES_PER_ROUND = 20,
    MAX_SHADERS = 256,
};

typedef struct shader {
    const char *source, *entry;
} shader;

typedef struct workload {
    shader shaders[MAX_SHADERS];
    size_t count;
} workload;

void bench_report(const char *row, const char *unit, double ours, const char *peer, double theirs) {
    (void)row, (void)unit, (void)peer;
    printf("%f %f\n", ours, theirs);
}

static const char *own_shader(const char *path) {
    return bench_read_file(bench_in_source(path)).text;
}

/* Reading the code back checks that it is a well-formed module with the entry point. */
static void check_code(const grebe_compiled *compiled, const char *entry) {
    grebe_reflection *reflection = NULL;
    BENCH_CHECK(
        !grebe_spirv_reflect(&(grebe_spirv_desc){compiled->code, compiled->size}, &reflection));
    BENCH_CHECK(reflection->entry_point_count == 1 &&
                !strcmp(reflection->entry_points[0].name, entry));
    grebe_reflection_destroy(reflection);
}

static double ours_compile(shader input, bool checked) {
    grebe_compile_desc desc = {{.source = input.source}, input.entry};
    grebe_compiled *compiled = NULL;
    double start = bench_thread_ns();
    BENCH_CHECK(!grebe_compile(&desc, &compiled));
    double spent = bench_thread_ns() - start;
    BENCH_CHECK(*(const uint32_t *)compiled->code == SPIRV_MAGIC);
    if (checked)
        check_code(compiled, input.entry);
    grebe_compiled_destroy(compiled);
    return spent;
}

static double ours_round(void *state) {
    const workload *work = state;
    double total = 0;
    for (size_t i = 0; i < work->count; i++)
        total += ours_compile(work->shaders[i], false);
    return total / (double)work->count / 1e3;
}

static double naga_round(void *state) {
    const workload *work = state;
    double total = 0;
    for (size_t i = 0; i < work->count; i++)
        total += naga_compile(work->shaders[i].source, work->shaders[i].entry);
    return total / (double)work->count / 1e3;
}

static double glslang_round(void *state) {
    const char *const *texts = state;
    double total = 0;
    for (int i = 0; i < MESHES_PER_ROUND; i++)
        total += glslang_compile(texts[0], texts[1]);
    return total / MESHES_PER_ROUND / 1e3;
}

/* Returns the name of the first compute entry point, or null. Its reflection is kept for good. */
static const char *compute_entry(const char *source) {
    grebe_reflection *reflection = NULL;
    BENCH_CHECK(!grebe_wgsl_reflect(&(grebe_wgsl_desc){.source = source}, &reflection));
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        if (reflection->entry_points[i].stage == GREBE_STAGE_COMPUTE)
            return reflection->entry_points[i].name;
    return NULL;
}

/* Every compute shader of three applications that wgpu accepts. Compilers' own tests are left out.
 */
static void beside_naga(void) {
    static const char *const folders[] = {"vello", "vgpu", "webgpu-samples"};
    workload work = {0};
    naga_open();
    for (size_t folder = 0; folder < BENCH_COUNT(folders); folder++) {
        glob_t files;
        if (!bench_find_shaders("compile", folders[folder], &files))
            return;
        BENCH_CHECK(work.count + files.gl_pathc <= MAX_SHADERS);
        for (size_t i = 0; i < files.gl_pathc; i++) {
            const char *source = bench_read_file(files.gl_pathv[i]).text;
            shader input = {source, compute_entry(source)};
            if (input.entry && naga_compile(source, input.entry) > 0 &&
                ours_compile(input, true) > 0)
                work.shaders[work.count++] = input;
        }
        globfree(&files);
    }
    BENCH_CHECK(work.count);
    (void)fprintf(stderr, "grebe-bench: compile beside naga is the mean of %zu shaders\n",
                  work.count);
    const bench_variant variants[] = {{"grebe", ours_round, &work}, {"naga", naga_round, &work}};
    bench_compare("compile", "us", ROUNDS, variants, BENCH_COUNT(variants));
}

static shader mesh_in_wgsl(void) {
    return (shader){own_shader("bench/kernel/shaders/mesh.wgsl"), "fragment"};
}

static void read_mesh_in_glsl(const char **texts) {
    texts[0] = own_shader("bench/kernel/shaders/mesh.frag");
    texts[1] = own_shader("bench/kernel/shaders/mesh.glsl");
}

/* kernel-mesh shows that the two are the same shader. */
static void beside_glslang(void) {
    workload work = {{mesh_in_wgsl()}, MESHES_PER_ROUND};
    for (int i = 1; i < MESHES_PER_ROUND; i++)
        work.shaders[i] = work.shaders[0];
    ours_compile(work.shaders[0], true);
    const char *texts[2];
    read_mesh_in_glsl(texts);
    const bench_variant variants[] = {{"grebe", ours_round, &work},
                                      {"glslang", glslang_round, texts}};
    bench_compare("compile", "us", ROUNDS, variants, BENCH_COUNT(variants));
}

static double first_compile(const char *compiler) {
    if (strcmp(compiler, "grebe") == 0)
        return ours_compile(mesh_in_wgsl(), true);
    const char *texts[2];
    read_mesh_in_glsl(texts);
    return glslang_compile(texts[0], texts[1]);
}

int main(int argc, char **argv) {
    BENCH_CHECK(argc == 3);
    if (strcmp(argv[1], "first") == 0) {
        printf("%f\n", first_compile(argv[2]) / 1e3);
        return 0;
    }
    bench_keep_heap();
    if (strcmp(argv[2], "naga") == 0)
        beside_naga();
    else
        beside_glslang();
    return 0;
}
