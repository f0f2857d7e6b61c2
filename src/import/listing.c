#include "import/listing.h"

#include "base/containers.h"
#include "import/pipeline_table.h"
#include "options/value.h"

// Once the meshes near their limit, the rest share one for each power of two of triangles.
enum { SIZE_CLASSES = 32, OWN_MESHES = LIMIT_MESHES - SIZE_CLASSES };

// A hash map.
typedef struct {
    uint64_t key;
    uint32_t value;
} Numbered;

typedef struct {
    Imported *imported;
    Numbered *pipelines, *shaders, *states, *materials, *meshes;
    Numbered *borrowed; // Materials, by pipeline.
    uint32_t last_material;
    Numbered *threads; // With the draws of each.
    Numbered *pools;   // Those of the submission that is being listed.
    uint32_t class_meshes[SIZE_CLASSES];
    CapturedDraw previous;
    uint32_t passes, by_sample_bits[1 + (STATE_SAMPLES >> STATE_SAMPLES_SHIFT)];
    bool pass_begun, secondaries;
    Size size;
} Listing;

// Numbers keys in the order of their first use.
static uint32_t number_of(Numbered **map, uint64_t key) {
    ptrdiff_t known = hmgeti(*map, key);
    if (known >= 0)
        return (*map)[known].value;
    uint32_t number = (uint32_t)hmlenu(*map);
    hmput(*map, key, number);
    return number;
}

static uint64_t state_of(const CapturedDraw *draw) {
    return (uint64_t)draw->blend << 2 | (uint64_t)draw->depth_test << 1 | draw->depth_write;
}

// Pipelines with the same shaders share a number, unless the scene could then not tell them apart: it has one
// pipeline for each shader, blend and depth state, and each change of pipeline must stay one.
static uint32_t shader_of(Listing *listing, const CapturedDraw *draw) {
    uint64_t variant = digest_add(draw->pipeline, state_of(draw));
    ptrdiff_t known = hmgeti(listing->pipelines, variant);
    if (known >= 0)
        return listing->pipelines[known].value;
    size_t taken = hmlenu(listing->states);
    bool is_free = number_of(&listing->states, digest_add(draw->shaders, state_of(draw))) == taken;
    uint32_t shader =
        number_of(&listing->shaders, is_free && draw->shaders ? draw->shaders : ~draw->pipeline);
    hmput(listing->pipelines, variant, shader);
    return shader;
}

// A pipeline that reads no descriptors takes the material that is bound when it first draws.
static uint32_t material_of(Listing *listing, const CapturedDraw *draw) {
    if (!draw->material && hmgeti(listing->borrowed, draw->pipeline) < 0)
        hmput(listing->borrowed, draw->pipeline, listing->last_material);
    return listing->last_material = draw->material ? number_of(&listing->materials, draw->material)
                                                   : hmget(listing->borrowed, draw->pipeline);
}

static uint32_t mesh_of(Listing *listing, const CapturedDraw *draw) {
    DrawList *list = &listing->imported->list;
    uint32_t mesh = number_of(&listing->meshes, draw->mesh);
    if (mesh >= OWN_MESHES) {
        uint32_t *shared = &listing->class_meshes[__builtin_clz(draw->triangles)];
        mesh = *shared = *shared ? *shared : list->mesh_count;
    }
    if (mesh == list->mesh_count) {
        list->mesh_triangles[list->mesh_count++] = MIN(draw->triangles, LIMIT_MESH_VERTICES);
        listing->imported->shrunk_meshes += draw->triangles > LIMIT_MESH_VERTICES;
    }
    return mesh;
}

static void list_draw(Listing *listing, const CapturedDraw *draw) {
    Imported *imported = listing->imported;
    if (listing->pass_begun || !listing->passes) {
        Size *size = &imported->options.size;
        if (listing->size.width && listing->size.height) {
            imported->several_sizes |= listing->passes && (size->width != listing->size.width ||
                                                           size->height != listing->size.height);
            *size = listing->size;
        }
        listing->passes++;
        listing->pass_begun = false;
    } else {
        imported->state_switches +=
            draw->pipeline == listing->previous.pipeline && state_of(draw) != state_of(&listing->previous);
    }
    listing->previous = *draw;
    listing->by_sample_bits[draw->sample_bits]++;
    ListedDraw *listed = &imported->list.draws[imported->list.draw_count++];
    *listed = (ListedDraw){
        .instances = draw->instances,
        .shader = (uint16_t)(shader_of(listing, draw) % LIMIT_SHADERS),
        .material = (uint16_t)(material_of(listing, draw) % LIMIT_MATERIALS),
        .mesh = (uint16_t)mesh_of(listing, draw),
        .pass = (uint16_t)(listing->passes - 1),
        .blend = draw->blend,
        .depth_test = draw->depth_test,
        .depth_write = draw->depth_write,
        .joins = draw->joins,
    };
    const ListedDraw *before = listed - (listed != imported->list.draws);
    imported->pipeline_changes += listed->shader != before->shader || listed->blend != before->blend ||
                                  listed->depth_test != before->depth_test ||
                                  listed->depth_write != before->depth_write;
    imported->material_changes += listed->material != before->material;
    imported->mesh_changes += listed->mesh != before->mesh;
}

static void list_recording(Listing *listing, const Recording *recording, bool secondary, bool reused) {
    reused |= recording->uses > 1;
    uint32_t own_draws = 0;
    for (size_t i = 0; i < arrlenu(recording->steps); i++) {
        const RecordedStep *step = &recording->steps[i];
        if (step->kind == STEP_DRAW) {
            list_draw(listing, &step->draw);
            own_draws++;
        } else if (step->kind == STEP_EXECUTE) {
            list_recording(listing, step->executed, true, reused);
        } else {
            listing->pass_begun = true;
            if (step->pass.width)
                listing->size = (Size){MIN(step->pass.width, LIMIT_TARGET_SIDE),
                                       MIN(step->pass.height, LIMIT_TARGET_SIDE)};
        }
    }
    if (!own_draws)
        return;
    // Two threads cannot use one pool at once, so engines give each its own. But one thread may take another
    // pool for each submission, as Zink does.
    uint64_t thread = recording->thread ? recording->thread : number_of(&listing->pools, recording->pool);
    uint32_t draws = hmget(listing->threads, thread) + own_draws;
    hmput(listing->threads, thread, draws);
    listing->imported->threads_from_pools |= !recording->thread;
    listing->imported->reused_draws += reused ? own_draws : 0;
    listing->secondaries |= secondary;
}

// dcbench cuts a frame into equal parts, and a cut elsewhere than the program's would add a render pass.
static bool is_even(const Numbered *parts) {
    uint32_t fewest = UINT32_MAX, most = 0;
    for (size_t i = 0; i < hmlenu(parts); i++) {
        fewest = MIN(fewest, parts[i].value);
        most = MAX(most, parts[i].value);
    }
    return most - fewest <= 1;
}

static void choose_samples(const Listing *listing) {
    size_t commonest = 0;
    for (size_t bits = 1; bits < COUNT_OF(listing->by_sample_bits); bits++)
        commonest = listing->by_sample_bits[bits] > listing->by_sample_bits[commonest] ? bits : commonest;
    Imported *imported = listing->imported;
    imported->options.msaa =
        (uint32_t)MIN(1U << commonest, option_find(option_table, option_count, "msaa")->max);
    imported->several_samples = listing->by_sample_bits[commonest] < imported->list.draw_count;
}

static void choose_threads_and_submissions(const Listing *listing, const Numbered *submissions) {
    Imported *imported = listing->imported;
    Options *options = &imported->options;
    options->threads = (uint32_t)MIN(hmlenu(listing->threads), LIMIT_THREADS);
    if (listing->secondaries && options->threads == 1)
        options->command_buffers = COMMAND_BUFFERS_SECONDARY;
    if (!listing->secondaries && options->threads > 1 && listing->passes == options->threads &&
        is_even(listing->threads))
        options->command_buffers = COMMAND_BUFFERS_PRIMARY;
    imported->submissions = (uint32_t)hmlenu(submissions);
    const Option *row = option_find(option_table, option_count, "submissions");
    if (imported->submissions <= row->max && listing->passes == imported->submissions && is_even(submissions))
        options->submissions = imported->submissions;
}

static bool fits(const Tally *tally, Error *error) {
    if (tally->of[TALLY_DRAWS] > LIMIT_LISTED_DRAWS)
        return error_set(error, "its %u draws are more than a scene's limit of %d", tally->of[TALLY_DRAWS],
                         LIMIT_LISTED_DRAWS);
    if (tally->of[TALLY_INSTANCES] > LIMIT_OBJECTS)
        return error_set(error, "its %u instances are more than a scene's limit of %d",
                         tally->of[TALLY_INSTANCES], LIMIT_OBJECTS);
    if (tally->of[TALLY_STEPS] > LIMIT_STEPS)
        return error_set(error,
                         "it has more than the limit of %d draws, passes and secondary command buffers, or "
                         "nests those more than %d deep",
                         LIMIT_STEPS, LIMIT_NESTING);
    return true;
}

bool listing_make(const CapturedFrame *frame, Imported *imported, Error *error) {
    if (!fits(&frame->tally, error))
        return false;
    uint32_t draws = frame->tally.of[TALLY_DRAWS];
    imported->tally = frame->tally;
    imported->options = options_default();
    imported->options.caches = CACHES_COLD;
    imported->list = (DrawList){.draws = memory_alloc(draws, sizeof(ListedDraw)),
                                .mesh_triangles = memory_alloc(MIN(draws, LIMIT_MESHES), sizeof(uint32_t))};
    Listing listing = {.imported = imported};
    Numbered *submissions = NULL;
    for (size_t i = 0; i < arrlenu(frame->submitted); i++) {
        Submitted part = frame->submitted[i];
        if (i && part.submission != frame->submitted[i - 1].submission)
            hmfree(listing.pools);
        list_recording(&listing, part.recording, false, false);
        uint32_t submitted = hmget(submissions, part.submission) + part.recording->tally.of[TALLY_DRAWS];
        if (submitted)
            hmput(submissions, part.submission, submitted);
    }
    imported->shaders = (uint32_t)hmlenu(listing.shaders);
    imported->materials = (uint32_t)MAX(hmlenu(listing.materials), 1);
    imported->meshes = (uint32_t)hmlenu(listing.meshes);
    choose_samples(&listing);
    choose_threads_and_submissions(&listing, submissions);

    Numbered *maps[] = {listing.pipelines, listing.shaders, listing.states,
                        listing.materials, listing.meshes,  listing.threads,
                        listing.borrowed,  listing.pools,   submissions};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        hmfree(maps[i]);
    return listing.passes <= LIMIT_LISTED_PASSES ||
           error_set(error, "its %u passes are more than a scene's limit of %d", listing.passes,
                     LIMIT_LISTED_PASSES);
}
