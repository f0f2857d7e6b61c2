#include "measure/wire.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool wire_send_kind(const Channel *channel, WireKind kind) {
    uint8_t byte = (uint8_t)kind;
    return WIRE_SEND(channel, byte);
}

bool wire_receive_kind(const Channel *channel, WireKind *kind) {
    uint8_t byte = 0;
    bool received = WIRE_RECEIVE(channel, byte);
    *kind = (WireKind)byte;
    return received;
}

bool wire_send_block(const Channel *channel, const void *bytes, size_t size) {
    return WIRE_SEND(channel, size) && channel_send(channel, bytes, size);
}

bool wire_receive_block(const Channel *channel, Blob *block) {
    *block = (Blob){0};
    size_t size;
    if (!WIRE_RECEIVE(channel, size))
        return false;
    void *bytes = size ? memory_alloc(size, 1) : NULL;
    if (!channel_receive(channel, bytes, size)) {
        free(bytes);
        return false;
    }
    *block = (Blob){bytes, size};
    return true;
}

// For a chain of blocks whose sizes are known: gives NULL once `intact` is false.
static void *next_block(const Channel *channel, bool *intact) {
    Blob block = {0};
    *intact = *intact && wire_receive_block(channel, &block);
    return block.bytes;
}

bool wire_send_text(const Channel *channel, const char *text) {
    return wire_send_block(channel, text, text ? strlen(text) + 1 : 0);
}

bool wire_receive_text(const Channel *channel, char **text) {
    bool intact = true;
    *text = next_block(channel, &intact);
    return intact;
}

bool wire_send_case(const Channel *channel, const Case *spec) {
    DrawList list = spec->list ? *spec->list : (DrawList){0};
    return WIRE_SEND(channel, spec->options) && WIRE_SEND(channel, spec->group_count) &&
           WIRE_SEND(channel, list) && wire_send_text(channel, spec->name) &&
           wire_send_text(channel, spec->label) && wire_send_text(channel, spec->call) &&
           wire_send_block(channel, spec->groups, spec->group_count * sizeof *spec->groups) &&
           wire_send_block(channel, list.draws, list.draw_count * sizeof *list.draws) &&
           wire_send_block(channel, list.mesh_triangles, list.mesh_count * sizeof *list.mesh_triangles);
}

bool wire_receive_case(const Channel *channel, Case *spec, DrawList *list) {
    *spec = (Case){0};
    bool intact = WIRE_RECEIVE(channel, spec->options) && WIRE_RECEIVE(channel, spec->group_count) &&
                  WIRE_RECEIVE(channel, *list);
    spec->name = next_block(channel, &intact);
    spec->label = next_block(channel, &intact);
    spec->call = next_block(channel, &intact);
    spec->groups = next_block(channel, &intact);
    list->draws = next_block(channel, &intact);
    list->mesh_triangles = next_block(channel, &intact);
    list->other_calls = NULL;
    spec->list = list->draws ? list : NULL;
    return intact;
}

void wire_finish_case(Case *spec, DrawList *list) {
    case_finish(spec);
    free(list->draws);
    free(list->mesh_triangles);
}

static void free_blobs(Sample *sample) {
    for (size_t i = 0; i < BLOB_KINDS; i++)
        free(sample->blobs[i].bytes);
    memset(sample->blobs, 0, sizeof sample->blobs);
}

bool wire_send_sample(const Channel *channel, Sample *sample) {
    bool sent = WIRE_SEND(channel, *sample);
    for (size_t i = 0; sent && i < BLOB_KINDS; i++)
        sent = wire_send_block(channel, sample->blobs[i].bytes, sample->blobs[i].size);
    free_blobs(sample);
    return sent;
}

bool wire_receive_sample(const Channel *channel, Sample *sample) {
    bool received = WIRE_RECEIVE(channel, *sample);
    memset(sample->blobs, 0, sizeof sample->blobs);
    for (size_t i = 0; received && i < BLOB_KINDS; i++)
        received = wire_receive_block(channel, &sample->blobs[i]);
    if (!received)
        free_blobs(sample);
    return received;
}
