#include "run/link.h"

#include "base/containers.h"
#include "measure/wire.h"
#include "measure/worker.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#include <stdio.h>

static double heartbeat_s(const Link *link) {
    return MIN(0.25, link->settings->timeout / 4);
}

static bool has_timed_out(const Link *link) {
    return link->silent_s > link->settings->timeout + heartbeat_s(link);
}

static bool keep_waiting(void *context, bool worker_moved) {
    Link *link = context;
    // A wait far longer than was asked for means that we were suspended, and the worker with us.
    double waited_s = MIN(clock_seconds_since(link->checked_ns), 4 * heartbeat_s(link));
    link->checked_ns = clock_now_ns();
    // A driver's own child may hold the channel open after the worker's end.
    bool orphaned = !worker_moved && link->process.ended;
    process_has_ended(&link->process);
    link->silent_s = worker_moved ? 0 : link->silent_s + waited_s;
    progress_draw(link->progress);
    return !interrupt_requested() && !has_timed_out(link) && !orphaned;
}

static bool start_worker(Link *link, Error *error) {
    interrupt_catch();
    const char **environment = NULL;
    // Whether a shader came from the disk's cache changes the heap, and so what later allocations execute.
    if (link->settings->instructions) {
        arrput(environment, "MESA_SHADER_CACHE_DISABLE=true");
        arrput(environment, "__GL_SHADER_DISK_CACHE=0");
    }
    for (size_t i = 0; i < arrlenu(link->environment); i++)
        arrput(environment, link->environment[i]);
    for (size_t i = 0; link->stub && i < arrlenu(link->stub->environment); i++)
        arrput(environment, link->stub->environment[i]);
    bool started = process_start(
        &link->process, worker_serve,
        (Launch){environment, link->stub ? link->stub->linker : NULL, link->settings->instructions}, error);
    arrfree(environment);
    if (!started)
        return false;
    link->channel = (Channel){link->process.channel, keep_waiting, link, (int)(2000 * heartbeat_s(link)) + 1};
    link->silent_s = 0;
    link->checked_ns = clock_now_ns();
    return true;
}

// Ends the worker after the channel fell silent. False, with the cause, unless it left of its own accord.
static bool reap_worker(Link *link, Error *cause) {
    bool hung = has_timed_out(link);
    bool clean =
        process_finish(&link->process, hung || interrupt_requested() ? 0 : link->settings->timeout, cause);
    link->is_open = false;
    if (interrupt_requested())
        return error_set(cause, "interrupted");
    if (hung)
        return error_set(cause, "the worker hung: no progress for %g s (--timeout)", link->settings->timeout);
    return clean;
}

// For a transfer that failed. A cause that the worker gave itself stands.
static void lose_worker(Link *link, Error *cause) {
    Error observed = {0};
    if (!*cause->text) {
        if (reap_worker(link, cause))
            error_format(cause, "the worker exited in the middle of its work");
    } else {
        reap_worker(link, &observed);
    }
}

// False if no answer comes; `cause` then holds the worker's last words, if it had any.
static bool await_answer(Link *link, Error *cause) {
    WireKind kind = WIRE_ALIVE;
    while (kind == WIRE_ALIVE)
        if (!wire_receive_kind(&link->channel, &kind))
            return false;
    if (kind == WIRE_FATAL)
        WIRE_RECEIVE(&link->channel, *cause);
    return kind == WIRE_ANSWER;
}

static bool close_worker(Link *link, Error *error) {
    Error last_words = {0};
    if (wire_send_kind(&link->channel, WIRE_CLOSE))
        await_answer(link, &last_words);
    bool clean = reap_worker(link, error);
    return *last_words.text ? error_set(error, "%s", last_words.text) : clean;
}

ExitCode link_list_devices(Link *link, DeviceInfo **devices, Error *error) {
    if (link->settings->in_process) {
        int diverted = process_divert_output();
        bool found = meter_list_devices(devices, error);
        process_restore_output(diverted);
        return found ? EXIT_DONE : EXIT_NOTHING_RAN;
    }
    if (!start_worker(link, error))
        return EXIT_CASE_FAILED;
    WireOutcome outcome;
    Blob block;
    Error cause = {0};
    if (!wire_send_kind(&link->channel, WIRE_LIST) || !await_answer(link, &cause) ||
        !WIRE_RECEIVE(&link->channel, outcome) || !wire_receive_block(&link->channel, &block)) {
        lose_worker(link, &cause);
        error_format(error, "while listing the devices: %s", cause.text);
        return EXIT_CASE_FAILED;
    }
    for (size_t i = 0; i < block.size / sizeof **devices; i++)
        arrput(*devices, ((const DeviceInfo *)block.bytes)[i]);
    free(block.bytes);
    close_worker(link, &cause);
    if (outcome.code != EXIT_DONE)
        *error = outcome.error;
    return outcome.code;
}

static void notice_interrupt(void) {
    static bool noticed;
    if (!noticed && interrupt_requested()) {
        noticed = true;
        error_print("stopping after this case; interrupt again to quit without a result");
    }
}

static ExitCode open_in_process(Link *link, const char *device, const MeterSetup *setup, Error *error) {
    interrupt_catch();
    link->diverted_output = process_divert_output();
    ExitCode code = meter_open(&link->meter, device, setup, notice_interrupt, error);
    link->is_open = code == EXIT_DONE;
    if (link->is_open)
        link->device = *meter_device(link->meter);
    else
        process_restore_output(link->diverted_output);
    return code;
}

static ExitCode open_meter(Link *link, const char *device, FeatureSet features, Error *error) {
    link->features = features;
    MeterSetup setup = {link->settings->validate, features, link->peers, link->settings->core_list, ""};
    snprintf(setup.stub_driver, sizeof setup.stub_driver, "%s", link->stub ? link->stub->library : "");
    if (link->settings->in_process)
        return open_in_process(link, device, &setup, error);
    if (!start_worker(link, error))
        return EXIT_CASE_FAILED;
    WireOpen request = {(uint64_t)(heartbeat_s(link) * 1e9), setup};
    WireOutcome outcome;
    Error cause = {0};
    if (!wire_send_kind(&link->channel, WIRE_OPEN) || !WIRE_SEND(&link->channel, request) ||
        !wire_send_text(&link->channel, device) || !await_answer(link, &cause) ||
        !WIRE_RECEIVE(&link->channel, outcome) || !WIRE_RECEIVE(&link->channel, link->device)) {
        lose_worker(link, &cause);
        error_format(error, "while opening the device: %s", cause.text);
        return EXIT_CASE_FAILED;
    }
    link->is_open = outcome.code == EXIT_DONE;
    if (!link->is_open) {
        close_worker(link, &cause);
        *error = outcome.error;
    }
    return outcome.code;
}

ExitCode link_open(Link *link, const char *device, FeatureSet features, Error *error) {
    ExitCode code = open_meter(link, device, features, error);
    if (code == EXIT_DONE || !link->stub)
        return code;
    error_format_prefix(error, "stub GPU %s, whose driver may not know that chip", link->stub->name);
    // A stub is always there, so this must not pass for a machine without a GPU.
    return EXIT_CASE_FAILED;
}

static bool survives(Link *link, bool answered, Error *cause) {
    if (!answered)
        lose_worker(link, cause);
    return answered;
}

bool link_begin_case(Link *link, const Case *spec, const MeterPlan *plan, bool *begun, Error *cause) {
    const Channel *channel = &link->channel;
    if (link->settings->in_process) {
        *begun = meter_begin_case(link->meter, spec, plan);
        return true;
    }
    return survives(link,
                    wire_send_kind(channel, WIRE_BEGIN) && WIRE_SEND(channel, *plan) &&
                        wire_send_case(channel, spec) && await_answer(link, cause) &&
                        WIRE_RECEIVE(channel, *begun),
                    cause);
}

bool link_take_turn(Link *link, uint32_t turn, bool *over, Error *cause) {
    const Channel *channel = &link->channel;
    if (link->settings->in_process) {
        *over = meter_take_turn(link->meter, turn);
        return true;
    }
    return survives(link,
                    wire_send_kind(channel, WIRE_TURN) && WIRE_SEND(channel, turn) &&
                        await_answer(link, cause) && WIRE_RECEIVE(channel, *over),
                    cause);
}

static bool ask_for_sample(Link *link, WireKind kind, Sample *sample, Error *cause) {
    const Channel *channel = &link->channel;
    return survives(link,
                    wire_send_kind(channel, kind) && await_answer(link, cause) &&
                        wire_receive_sample(channel, sample),
                    cause);
}

bool link_peek_case(Link *link, Sample *sample, Error *cause) {
    if (!link->settings->in_process)
        return ask_for_sample(link, WIRE_PEEK, sample, cause);
    meter_peek_case(link->meter, sample);
    return true;
}

bool link_end_case(Link *link, Sample *sample, Error *cause) {
    if (!link->settings->in_process)
        return ask_for_sample(link, WIRE_END, sample, cause);
    meter_end_case(link->meter, sample);
    return true;
}

bool link_close(Link *link, Error *error) {
    if (!link->is_open)
        return true;
    if (!link->settings->in_process)
        return close_worker(link, error);
    bool clean = meter_close(link->meter, error);
    process_restore_output(link->diverted_output);
    link->is_open = false;
    return clean;
}
