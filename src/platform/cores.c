#define _GNU_SOURCE
#include "platform/cores.h"

#include "base/memory.h"
#include "base/stream.h"
#include "base/text.h"
#include "platform/system_file.h"

#include <ctype.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>

_Static_assert(MOST_CORES <= 8 * sizeof(cpu_set_t), "every core must fit in an affinity mask");

// Cores of one kind differ by a few percent, where the maker has marked some for a higher boost.
static const double ALIKE_SPEED = 0.85;

typedef struct {
    uint16_t number;
    bool is_second_thread; // Of an SMT core whose first is in the set too.
    double speed;          // In any unit; 1 where the system does not say.
} Core;

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t");
}

// Moves `text` past the number.
static bool parse_number(const char **text, unsigned long *number) {
    const char *start = after_blanks(*text);
    char *end;
    *number = strtoul(start, &end, 10);
    *text = after_blanks(end);
    return isdigit((unsigned char)*start) && *number < MOST_CORES;
}

bool cores_parse(const char *text, CoreSet *set, Error *error) {
    *set = (CoreSet){0};
    for (const char *at = text;; at++) {
        unsigned long first, last;
        bool valid = parse_number(&at, &first);
        last = first;
        if (valid && *at == '-') {
            at++;
            valid = parse_number(&at, &last);
        }
        if (!valid || last < first || (*at && *at != ','))
            return error_set(error, "'%.40s' is not valid: expected core numbers below %d, such as 0-3,8",
                             text, MOST_CORES);
        while (first <= last)
            set->has[first++] = true;
        if (!*at)
            return true;
    }
}

static char *set_text(const CoreSet *set) {
    Stream text;
    stream_open(&text);
    for (int first = 0, last; first < MOST_CORES; first = last + 1) {
        for (last = first; set->has[first] && last + 1 < MOST_CORES && set->has[last + 1];)
            last++;
        if (set->has[first])
            fprintf(text.out, last > first ? "%s%d-%d" : "%s%d", ftell(text.out) ? "," : "", first, last);
    }
    return stream_close(&text);
}

char *cores_text(const CoreList *cores) {
    CoreSet set = {0};
    for (uint32_t i = 0; i < cores->count; i++)
        set.has[cores->numbers[i]] = true;
    return set_text(&set);
}

// Empty if there is no such file.
static CoreSet read_set(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name), line[SYSTEM_LINE_BYTES];
    CoreSet set;
    system_file_field(path, "", line, sizeof line);
    cores_parse(line, &set, &(Error){""});
    free(path);
    return set;
}

static double read_speed(const char *devices, uint32_t number, const char *name) {
    char *folder = text_format("%s/system/cpu/cpu%u", devices, number);
    double speed = system_file_number(folder, name, 0);
    free(folder);
    return speed;
}

// Arm's kernels rate each core's capacity. Where the ratings are all equal, only the top clock differs.
static const char *speed_file(const CoreSet *set, const char *devices) {
    double first = NAN;
    for (uint32_t number = 0; number < MOST_CORES; number++) {
        double capacity = set->has[number] ? read_speed(devices, number, "cpu_capacity") : NAN;
        if (fabs(capacity - first) > 0)
            return "cpu_capacity";
        first = fmax(first, capacity);
    }
    return "cpufreq/cpuinfo_max_freq";
}

static bool is_second_thread(uint32_t number, const CoreSet *set, const char *devices) {
    char *name = text_format("system/cpu/cpu%u/topology/thread_siblings_list", number);
    CoreSet siblings = read_set(devices, name);
    free(name);
    for (uint32_t other = 0; other < number; other++)
        if (siblings.has[other] && set->has[other])
            return true;
    return false;
}

static int by_preference(const void *left, const void *right) {
    const Core *one = left, *other = right;
    if (one->is_second_thread != other->is_second_thread)
        return one->is_second_thread ? 1 : -1;
    return one->speed != other->speed ? (one->speed < other->speed ? 1 : -1) : one->number - other->number;
}

CoreList cores_arrange(const CoreSet *set, bool fast_only, const char *devices) {
    CoreSet efficient = read_set(devices, "cpu_atom/cpus");
    const char *speed_name = speed_file(set, devices);
    Core found[MOST_CORES];
    size_t count = 0;
    double slowest = INFINITY, fastest = 0;
    for (uint32_t number = 0; number < MOST_CORES; number++) {
        if (!set->has[number])
            continue;
        // Intel's efficiency cores come close to the others in clock, but not in speed.
        double speed = fmax(read_speed(devices, number, speed_name), 1) / (efficient.has[number] ? 2 : 1);
        found[count++] = (Core){(uint16_t)number, is_second_thread(number, set, devices), speed};
        slowest = fmin(slowest, speed);
        fastest = fmax(fastest, speed);
    }
    qsort(found, count, sizeof *found, by_preference);
    // Of a phone's three kinds, the middle one usually counts as fast: further threads need a place too.
    double least = fast_only ? fmin((slowest + fastest) / 2, ALIKE_SPEED * fastest) : 0;
    CoreList cores = {0};
    for (const Core *core = found; core < found + count; core++) {
        if (core->speed < least)
            continue;
        cores.numbers[cores.count++] = core->number;
        cores.peers += !core->is_second_thread && core->speed >= ALIKE_SPEED * found->speed;
    }
    return cores;
}

static CoreSet allowed_cores(void) {
    cpu_set_t mask;
    if (sched_getaffinity(0, sizeof mask, &mask))
        memset(&mask, 0xff, sizeof mask);
    CoreSet set;
    for (size_t number = 0; number < MOST_CORES; number++)
        set.has[number] = CPU_ISSET(number, &mask);
    return set;
}

bool cores_choose(const char *wanted, CoreList *cores, Error *error) {
    CoreSet allowed = allowed_cores(), set = allowed;
    if (wanted && !cores_parse(wanted, &set, error))
        return false;
    for (int number = 0; number < MOST_CORES; number++) {
        if (!set.has[number] || allowed.has[number])
            continue;
        char *text = set_text(&allowed);
        error_format(error, "core %d is not among those that this process may use: %s", number, text);
        free(text);
        return false;
    }
    *cores = cores_arrange(&set, !wanted, "/sys/devices");
    return true;
}

uint32_t cores_pick(const CoreList *cores, uint32_t step, uint32_t thread) {
    uint32_t place = thread % cores->count;
    return cores->numbers[place < cores->peers ? (step + place) % cores->peers : place];
}

static void set_affinity(const uint16_t *numbers, uint32_t count) {
    cpu_set_t mask;
    CPU_ZERO(&mask);
    for (uint32_t i = 0; i < count; i++)
        CPU_SET(numbers[i], &mask);
    // A phone may have taken the core offline meanwhile. The thread then stays where it is.
    sched_setaffinity(0, sizeof mask, &mask);
}

void cores_confine(const CoreList *cores) {
    set_affinity(cores->numbers, cores->count);
}

void cores_move_to(const CoreList *cores, uint32_t number) {
    set_affinity(&(uint16_t){(uint16_t)number}, 1);
    cores_confine(cores);
}
