// What a parent and its worker say to each other. Both are one binary, so structs cross as they are.
// A message is a byte that gives its kind, then what is listed here.
#pragma once

#include "measure/meter.h"
#include "platform/channel.h"

typedef enum {
    // To the worker, which answers each with WIRE_ANSWER and what follows the arrow.
    WIRE_LIST,  // -> WireOutcome, block of DeviceInfo
    WIRE_OPEN,  // WireOpen, text -> WireOutcome, DeviceInfo
    WIRE_BEGIN, // MeterPlan, case -> bool
    WIRE_TURN,  // uint32_t -> nothing
    WIRE_PEEK,  // -> sample
    WIRE_END,   // -> sample
    WIRE_CLOSE, // No answer: the worker exits.
    // To the parent.
    WIRE_ANSWER,
    WIRE_ALIVE,
    WIRE_FATAL, // Error
} WireKind;

typedef struct {
    uint64_t heartbeat_ns;
    MeterSetup setup;
} WireOpen;

typedef struct {
    ExitCode code;
    Error error;
} WireOutcome;

#define WIRE_SEND(channel, value) channel_send(channel, &(value), sizeof(value))
#define WIRE_RECEIVE(channel, value) channel_receive(channel, &(value), sizeof(value))

bool wire_send_kind(const Channel *channel, WireKind kind);
bool wire_receive_kind(const Channel *channel, WireKind *kind);

// An empty block, like a NULL text, arrives as NULL. What arrives is the receiver's to free.
bool wire_send_block(const Channel *channel, const void *bytes, size_t size);
bool wire_receive_block(const Channel *channel, Blob *block);
bool wire_send_text(const Channel *channel, const char *text);
bool wire_receive_text(const Channel *channel, char **text);

// `list` holds the case's draw list, if it has one. Release both with wire_finish_case(), even after a
// failure.
bool wire_send_case(const Channel *channel, const Case *spec);
bool wire_receive_case(const Channel *channel, Case *spec, DrawList *list);
void wire_finish_case(Case *spec, DrawList *list);

// Frees the blobs, once sent.
bool wire_send_sample(const Channel *channel, Sample *sample);
bool wire_receive_sample(const Channel *channel, Sample *sample);
