#include "platform/channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

static bool transfer(const Channel *channel, char *bytes, size_t size, short direction) {
    while (size) {
        struct pollfd wanted = {.fd = (int)channel->end, .events = direction};
        bool ready = poll(&wanted, 1, channel->keep_waiting ? channel->patience_ms : -1) > 0;
        if (channel->keep_waiting && !channel->keep_waiting(channel->context, ready))
            return false;
        if (!ready)
            continue;
        ssize_t moved = direction == POLLIN ? recv((int)channel->end, bytes, size, 0)
                                            : send((int)channel->end, bytes, size, MSG_NOSIGNAL);
        if (moved > 0) {
            bytes += moved;
            size -= (size_t)moved;
        } else if (moved == 0 || (errno != EAGAIN && errno != EINTR)) {
            return direction == POLLOUT && (errno == EPIPE || errno == ECONNRESET);
        }
    }
    return true;
}

bool channel_send(const Channel *channel, const void *bytes, size_t size) {
    return transfer(channel, (char *)bytes, size, POLLOUT);
}

bool channel_receive(const Channel *channel, void *bytes, size_t size) {
    return transfer(channel, bytes, size, POLLIN);
}

void channel_offer(const Channel *channel, unsigned char byte) {
    send((int)channel->end, &byte, 1, MSG_NOSIGNAL);
}
