// One end of a byte stream between two processes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A socket, or on Windows the handle of a pipe.
typedef intptr_t ChannelEnd;

typedef struct {
    ChannelEnd end;
    // If set, called after each wait, which a signal or `patience_ms` cuts short; false gives the transfer
    // up.
    bool (*keep_waiting)(void *context, bool other_end_moved);
    void *context;
    int patience_ms;
} Channel;

// Both move all of the bytes, or are false because the wait was given up. Only a receiver learns that the
// other end is gone, so that it first reads what that end said last.
bool channel_send(const Channel *channel, const void *bytes, size_t size);
bool channel_receive(const Channel *channel, void *bytes, size_t size);

// Sends one byte that may be lost if the other end has stopped reading.
void channel_offer(const Channel *channel, unsigned char byte);
