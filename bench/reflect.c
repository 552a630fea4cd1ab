/* Reflecting WGSL from memory: beside @vgpu/wgsl on public shaders, and at growing sizes. */
#include <ctype.h>
#include <grebe/wgsl.h>
#include <jansson.h>
#include <malloc.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "files.h"

extern char **environ;

enum {
    ROUNDS = 11,
    /* Makes a round about as long as the peer's, so that other programs disturb both alike. */
    BYTES_PER_ROUND = 20 << 20,
};

typedef bench_file shader;

typedef struct workload {
    shader *shaders;
    size_t count, bytes;
} workload;

typedef struct peer {
    pid_t process;
    FILE *requests, *replies;
    size_t bytes;
} peer;

static grebe_reflection *reflect(shader source) {
    grebe_reflection *reflection;
    grebe_wgsl_desc desc = {.source = source.text, .source_size = source.size};
    BENCH_CHECK(grebe_wgsl_reflect(&desc, &reflection) == GREBE_OK);
    return reflection;
}

/* Nanoseconds for a byte are microseconds for a kilobyte. */
static double grebe_round(void *state) {
    const workload *work = state;
    size_t bytes = 0;
    double start = bench_wall_ns();
    for (; bytes < BYTES_PER_ROUND; bytes += work->bytes)
        for (size_t i = 0; i < work->count; i++)
            grebe_reflection_destroy(reflect(work->shaders[i]));
    return (bench_wall_ns() - start) / (double)bytes;
}

static json_t *read_reply(const peer *vgpu) {
    char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, vgpu->replies) <= 0)
        bench_fail("reflect-vgpu.mjs gave no answer");
    json_t *reply = json_loads(line, JSON_DECODE_ANY, NULL);
    BENCH_CHECK(reply);
    free(line);
    return reply;
}

static double vgpu_round(void *state) {
    const peer *vgpu = state;
    BENCH_CHECK(fputc('\n', vgpu->requests) != EOF && fflush(vgpu->requests) == 0);
    json_t *reply = read_reply(vgpu);
    double nanoseconds = json_number_value(reply);
    json_decref(reply);
    return nanoseconds / (double)vgpu->bytes;
}

/* Returns false if there is no Node.js. */
static bool start_peer(const glob_t *files, peer *vgpu) {
    int requests[2];
    int replies[2];
    BENCH_CHECK(pipe(requests) == 0 && pipe(replies) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, requests[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, replies[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, requests[1]);

    char node[] = "node";
    char **arguments = bench_allocate(files->gl_pathc + 3, sizeof *arguments);
    arguments[0] = node;
    arguments[1] = strdup(bench_in_source("bench/reflect-vgpu.mjs"));
    memcpy(arguments + 2, files->gl_pathv, files->gl_pathc * sizeof *arguments);
    int error = posix_spawnp(&vgpu->process, node, &actions, NULL, arguments, environ);
    free(arguments[1]);
    free(arguments);
    posix_spawn_file_actions_destroy(&actions);

    close(requests[0]);
    close(replies[1]);
    vgpu->requests = fdopen(requests[1], "w");
    vgpu->replies = fdopen(replies[0], "r");
    BENCH_CHECK(vgpu->requests && vgpu->replies);
    return error == 0;
}

/* Grebe must find the same entry points, and each of vgpu's bindings with the same size. It finds
 * more, since vgpu drops a binding whose number is a named constant. */
static void compare_results(const char *path, shader source, const json_t *theirs) {
    grebe_reflection *ours = reflect(source);
    const json_t *entry_points = json_object_get(theirs, "entryPoints");
    const json_t *bindings = json_object_get(theirs, "bindings");
    size_t matches = 0;
    for (size_t i = 0; i < ours->entry_point_count && i < json_array_size(entry_points); i++)
        matches +=
            !strcmp(ours->entry_points[i].name, json_string_value(json_array_get(entry_points, i)));
    for (size_t i = 0; i < ours->binding_count; i++) {
        const grebe_binding *binding = &ours->bindings[i];
        const grebe_type *layout = binding->layout;
        json_t *summary = json_pack(
            "[sIII]", binding->name, (json_int_t)binding->group, (json_int_t)binding->binding,
            (json_int_t)(layout && !layout->runtime_sized ? layout->size : 0));
        for (size_t j = 0; j < json_array_size(bindings); j++)
            matches += json_equal(summary, json_array_get(bindings, j)) != 0;
        json_decref(summary);
    }
    if (ours->entry_point_count != json_array_size(entry_points) ||
        matches != json_array_size(entry_points) + json_array_size(bindings))
        bench_fail("Grebe and vgpu disagree about %s", path);
    grebe_reflection_destroy(ours);
}

/* The files that vgpu refuses are left out on both sides. */
static void compare_with_peer(const char *row, const glob_t *files, peer *vgpu) {
    workload work = {bench_allocate(files->gl_pathc, sizeof(shader))};
    json_t *summaries = read_reply(vgpu);
    for (size_t i = 0; i < files->gl_pathc; i++) {
        if (json_is_null(json_array_get(summaries, i)))
            continue;
        shader source = work.shaders[work.count++] = bench_read_file(files->gl_pathv[i]);
        work.bytes += source.size;
        compare_results(files->gl_pathv[i], source, json_array_get(summaries, i));
    }
    json_decref(summaries);
    BENCH_CHECK(work.count > files->gl_pathc / 2);
    vgpu->bytes = work.bytes;
    bench_variant variants[] = {{"grebe", grebe_round, &work}, {"vgpu", vgpu_round, vgpu}};
    bench_compare(row, "us/KB", ROUNDS, variants, BENCH_COUNT(variants));
    for (size_t i = 0; i < work.count; i++)
        free(work.shaders[i].text);
    free(work.shaders);
}

void bench_reflect(const char *row) {
    glob_t files;
    if (!bench_find_shaders(row, "*", &files))
        return;
    peer vgpu;
    bool started = start_peer(&files, &vgpu);
    if (started)
        compare_with_peer(row, &files, &vgpu);
    else
        (void)fprintf(stderr, "grebe-bench: skipping %s: its peer needs Node.js and npm\n", row);
    BENCH_CHECK(fclose(vgpu.requests) == 0 && fclose(vgpu.replies) == 0);
    BENCH_CHECK(!started || waitpid(vgpu.process, NULL, 0) == vgpu.process);
    globfree(&files);
}

static size_t word_size(const char *at) {
    size_t size = 0;
    while (isalnum((unsigned char)at[size]) || at[size] == '_')
        size++;
    return size;
}

/* Returns, as an object's keys, the names of the declarations that start a line. */
static json_t *declared_names(const char *text) {
    static const char *const keywords[] = {"\nfn ", "\nstruct ", "\nconst ", "\nalias ", "\nvar"};
    json_t *names = json_object();
    for (size_t i = 0; i < BENCH_COUNT(keywords); i++) {
        for (const char *at = text; (at = strstr(at, keywords[i]));) {
            at += strlen(keywords[i]);
            at += *at == '<' ? strcspn(at, ">") + 1 : 0;
            at += strspn(at, " ");
            json_object_setn_new(names, at, word_size(at), json_true());
        }
    }
    return names;
}

/* Returns one shader of `count` copies, each with names of its own, and then `ending`. */
static shader repeat(shader original, unsigned count, const char *ending) {
    json_t *names = declared_names(original.text);
    shader result;
    FILE *stream = open_memstream(&result.text, &result.size);
    BENCH_CHECK(stream);
    for (unsigned copy = 0; copy < count; copy++) {
        for (const char *at = original.text; *at;) {
            size_t size = word_size(at + (*at == '@')) + (*at == '@');
            size += size == 0;
            (void)fwrite(at, 1, size, stream);
            if (json_object_getn(names, at, size))
                (void)fprintf(stream, "_%u", copy);
            at += size;
        }
    }
    BENCH_CHECK(fputs(ending, stream) >= 0 && fclose(stream) == 0);
    json_decref(names);
    return result;
}

static void note_heap(const grebe_message *message, void *in_use) {
    BENCH_CHECK(strcmp(message->id, "wgsl.assertion-failed") == 0);
    *(size_t *)in_use = mallinfo2().uordblks;
}

/* Nothing is freed before the call returns, so an error at the very end shows the heap's peak. */
static double heap_per_byte(shader original, unsigned count) {
    shader source = repeat(original, count, "const_assert false;");
    size_t peak = 0;
    grebe_log log = {note_heap, &peak};
    grebe_reflection *reflection;
    size_t before = mallinfo2().uordblks;
    grebe_wgsl_desc desc = {.source = source.text, .log = &log};
    BENCH_CHECK(grebe_wgsl_reflect(&desc, &reflection) == GREBE_ERROR_INVALID_SHADER);
    free(source.text);
    return (double)(peak - before) / (double)source.size;
}

/* The cost of a byte in 100 copies of the largest shader, beside that in 10 copies and in one. */
void bench_reflect_scale(const char *row) {
    glob_t files;
    if (!bench_find_shaders(row, "*", &files))
        return;
    shader largest = bench_read_file(files.gl_pathv[0]);
    for (size_t i = 1; i < files.gl_pathc; i++) {
        shader other = bench_read_file(files.gl_pathv[i]);
        free(other.size > largest.size ? largest.text : other.text);
        largest = other.size > largest.size ? other : largest;
    }
    shader sources[] = {repeat(largest, 100, ""), repeat(largest, 10, ""), repeat(largest, 1, "")};
    workload loads[] = {{&sources[0], 1, sources[0].size},
                        {&sources[1], 1, sources[1].size},
                        {&sources[2], 1, sources[2].size}};
    bench_variant variants[] = {{"100-copies", grebe_round, &loads[0]},
                                {"10-copies", grebe_round, &loads[1]},
                                {"1-copy", grebe_round, &loads[2]}};
    bench_compare(row, "us/KB", ROUNDS, variants, BENCH_COUNT(variants));
    double heap = heap_per_byte(largest, 100);
    bench_report(row, "B/B", heap, variants[1].name, heap_per_byte(largest, 10));
    bench_report(row, "B/B", heap, variants[2].name, heap_per_byte(largest, 1));
    for (size_t i = 0; i < BENCH_COUNT(sources); i++)
        free(sources[i].text);
    free(largest.text);
    globfree(&files);
}
