#include "draw/batch.h"

#include "draw/slices.h"

typedef struct {
    uint32_t first_batch, first_slot;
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
        sizes.first_slot += job->draws[i].instances;
    }
    job->shares[slice.number + 1] = sizes;
}

static void batch_slice(void *context, Slice slice) {
    Job *job = context;
    const Batcher batcher = *job->batcher;
    const Draw *draws = job->draws;
    Share *share = &job->shares[slice.number];
    uint32_t batch = share->first_batch, slot = share->first_slot, open_slot = slot;
    uint32_t *open_instances = &share->carried;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        Draw draw = draws[i];
        if (starts_batch(draws, i, batcher.merge_mask)) {
            *open_instances = slot - open_slot;
            if (batcher.leaders)
                batcher.leaders[batch] = draw.object;
            job->batches[batch] = (Draw){draw.key, batcher.slot_base + slot, 0};
            open_instances = &job->batches[batch++].instances;
            open_slot = slot;
        }
        for (uint32_t instance = 0; instance < draw.instances; instance++)
            batcher.slots[slot++] = draw.object + instance;
    }
    *open_instances = slot - open_slot;
    // A lone slice was not measured first.
    if (!slice.first && slice.end == job->count)
        job->shares[1] = (Share){batch, slot, 0};
}

uint32_t batch_draws(Crew *crew, Batcher *batcher, const Draw *draws, uint32_t count, Draw *batches) {
    uint32_t slices = slices_count(crew, count);
    Job job;
    job.batcher = batcher;
    job.draws = draws;
    job.count = count;
    job.batches = batches;
    Share *shares = job.shares;
    shares[0] = (Share){.first_slot = batcher->slot_count};
    if (slices > 1) {
        slices_run(crew, count, measure_slice, &job);
        for (uint32_t slice = 1; slice <= slices; slice++) {
            shares[slice].first_batch += shares[slice - 1].first_batch;
            shares[slice].first_slot += shares[slice - 1].first_slot;
        }
    }
    slices_run(crew, count, batch_slice, &job);
    for (uint32_t slice = 1; slice < slices; slice++)
        batches[shares[slice].first_batch - 1].instances += shares[slice].carried;
    batcher->slot_count = shares[slices].first_slot;
    return shares[slices].first_batch;
}
