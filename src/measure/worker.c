#include "measure/worker.h"

#include "base/containers.h"
#include "base/text.h"
#include "measure/wire.h"
#include "platform/clock.h"
#include "platform/process.h"

// The meter's and fatal()'s callbacks take no context.
static Channel parent;
static WireOpen opened;
static uint64_t next_heartbeat_ns;

static void send_heartbeat(void) {
    uint64_t now_ns = clock_now_ns();
    if (now_ns < next_heartbeat_ns)
        return;
    next_heartbeat_ns = now_ns + opened.heartbeat_ns;
    channel_offer(&parent, WIRE_ALIVE);
}

// In one piece, since any thread may call it.
static void send_fatal(const char *message) {
    char bytes[1 + sizeof(Error)] = {WIRE_FATAL};
    utf8_store(bytes + 1, sizeof(Error), message);
    WIRE_SEND(&parent, bytes);
}

static bool serve_list(void) {
    WireOutcome outcome = {0};
    DeviceInfo *devices = NULL;
    outcome.code = meter_list_devices(&devices, &outcome.error) ? EXIT_DONE : EXIT_NOTHING_RAN;
    bool sent = wire_send_kind(&parent, WIRE_ANSWER) && WIRE_SEND(&parent, outcome) &&
                wire_send_block(&parent, devices, arrlenu(devices) * sizeof *devices);
    arrfree(devices);
    return sent;
}

static bool serve_open(Meter **meter) {
    char *name = NULL;
    if (!WIRE_RECEIVE(&parent, opened) || !wire_receive_text(&parent, &name))
        return false;
    WireOutcome outcome = {0};
    outcome.code = meter_open(meter, name, &opened.setup, send_heartbeat, &outcome.error);
    free(name);
    if (outcome.code != EXIT_DONE)
        *meter = NULL;
    DeviceInfo device = *meter ? *meter_device(*meter) : (DeviceInfo){0};
    return wire_send_kind(&parent, WIRE_ANSWER) && WIRE_SEND(&parent, outcome) && WIRE_SEND(&parent, device);
}

// The case under way, whose list the meter borrows.
typedef struct {
    Case spec;
    DrawList list;
} HeldCase;

static bool serve_begin(Meter *meter, HeldCase *held) {
    MeterPlan plan;
    if (!WIRE_RECEIVE(&parent, plan) || !wire_receive_case(&parent, &held->spec, &held->list))
        return false;
    bool begun = meter_begin_case(meter, &held->spec, &plan);
    return wire_send_kind(&parent, WIRE_ANSWER) && WIRE_SEND(&parent, begun);
}

static bool serve_turn(Meter *meter) {
    uint32_t turn;
    if (!WIRE_RECEIVE(&parent, turn))
        return false;
    bool over = meter_take_turn(meter, turn);
    return wire_send_kind(&parent, WIRE_ANSWER) && WIRE_SEND(&parent, over);
}

static bool serve_peek(const Meter *meter) {
    Sample sample;
    meter_peek_case(meter, &sample);
    return wire_send_kind(&parent, WIRE_ANSWER) && wire_send_sample(&parent, &sample);
}

static bool serve_end(Meter *meter, HeldCase *held) {
    Sample sample;
    meter_end_case(meter, &sample);
    wire_finish_case(&held->spec, &held->list);
    return wire_send_kind(&parent, WIRE_ANSWER) && wire_send_sample(&parent, &sample);
}

// The kernel releases a device faster than its driver does. But layers check the teardown, or write their
// captures during it; those that only order the devices do neither.
static _Noreturn void leave(Meter *meter) {
    if (!PROCESS_CHECKS_LEAKS && !opened.setup.validate &&
        !(meter && device_has_costly_layer(meter_device(meter))))
        system_exit_at_once(EXIT_DONE);
    Error error;
    if (meter && !meter_close(meter, &error))
        fatal("%s", error.text);
    exit(EXIT_DONE);
}

void worker_serve(ChannelEnd end) {
    parent = (Channel){.end = end};
    fatal_set_handler(send_fatal);
    Meter *meter = NULL;
    HeldCase held = {0};
    WireKind kind;
    for (bool connected = true; connected && wire_receive_kind(&parent, &kind);) {
        if (kind == WIRE_CLOSE)
            leave(meter);
        connected = kind == WIRE_LIST    ? serve_list()
                    : kind == WIRE_OPEN  ? serve_open(&meter)
                    : kind == WIRE_BEGIN ? serve_begin(meter, &held)
                    : kind == WIRE_TURN  ? serve_turn(meter)
                    : kind == WIRE_PEEK  ? serve_peek(meter)
                                         : serve_end(meter, &held);
    }
    system_exit_at_once(EXIT_CASE_FAILED);
}

void worker_main_if_asked(int argc, char **argv) {
    process_serve_if_child(argc, argv, worker_serve);
}
