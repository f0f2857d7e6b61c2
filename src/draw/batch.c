#include "draw/batch.h"

#include "draw/slices.h"

typedef struct {
    uint32_t first_batch, first_instance;
    uint32_t carried; // Instances that belong to a batch of an earlier slice.
} Share;

typedef struct {
    const Batcher *batcher;
    const Draw *draws;
    uint32_t count;
    Draw *batches;
    Share shares[LIMIT_THREADS + 1];
} Job;

static inline bool starts_batch(const Draw *draws, uint32_t i, StateKey mask) {
    return !i || !mask || ((draws[i].key ^ draws[i - 1].key) & mask);
}

static void measure_slice(void *context, Slice slice) {
    Job *job = context;
    Share sizes = {0};
    for (uint32_t i = slice.first; i < slice.end; i++) {
        sizes.first_batch += starts_batch(job->draws, i, job->batcher->merge_mask);
        sizes.first_instance += job->draws[i].instances;
    }
    job->shares[slice.number + 1] = sizes;
}

static void batch_slice(void *context, Slice slice) {
    Job *job = context;
    const Batcher batcher = *job->batcher;
    const Draw *draws = job->draws;
    Share *share = &job->shares[slice.number];
    uint32_t batch = share->first_batch, entry = share->first_instance, open_start = entry;
    uint32_t *open_instances = &share->carried;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        Draw draw = draws[i];
        if (starts_batch(draws, i, batcher.merge_mask)) {
            *open_instances = entry - open_start;
            if (batcher.leaders)
                batcher.leaders[batch] = draw.object;
            job->batches[batch] = (Draw){draw.key, batcher.instance_base + entry, 0};
            open_instances = &job->batches[batch++].instances;
            open_start = entry;
        }
        for (uint32_t instance = 0; instance < draw.instances; instance++)
            batcher.instance_list[entry++] = draw.object + instance;
    }
    *open_instances = entry - open_start;
    // A lone slice was not measured first.
    if (!slice.first && slice.end == job->count)
        job->shares[1] = (Share){batch, entry, 0};
}

uint32_t batch_draws(ThreadPool *pool, const Batcher *batcher, const Draw *draws, uint32_t count,
                     Draw *batches) {
    uint32_t slices = slices_count(pool, count);
    Job job;
    job.batcher = batcher;
    job.draws = draws;
    job.count = count;
    job.batches = batches;
    Share *shares = job.shares;
    shares[0] = (Share){.first_instance = batcher->first_entry};
    if (slices > 1) {
        slices_run(pool, count, measure_slice, &job);
        for (uint32_t slice = 1; slice <= slices; slice++) {
            shares[slice].first_batch += shares[slice - 1].first_batch;
            shares[slice].first_instance += shares[slice - 1].first_instance;
        }
    }
    slices_run(pool, count, batch_slice, &job);
    for (uint32_t slice = 1; slice < slices; slice++)
        batches[shares[slice].first_batch - 1].instances += shares[slice].carried;
    return shares[slices].first_batch;
}
