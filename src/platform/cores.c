#include "platform/cores.h"

#include "base/memory.h"
#include "base/stream.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
            stream_printf(&text, last > first ? "%s%d-%d" : "%s%d", text.size ? "," : "", first, last);
    }
    return stream_close(&text);
}

char *cores_text(const CoreList *cores) {
    CoreSet set = {0};
    for (uint32_t i = 0; i < cores->count; i++)
        set.has[cores->numbers[i]] = true;
    return set_text(&set);
}

static int by_preference(const void *left, const void *right) {
    const Core *one = left, *other = right;
    if (one->is_second_thread != other->is_second_thread)
        return one->is_second_thread ? 1 : -1;
    return one->speed != other->speed ? (one->speed < other->speed ? 1 : -1) : one->number - other->number;
}

CoreList cores_arrange(const CoreSet *set, bool fast_only, const CoreMap *map) {
    CoreSet taken = {0}; // Whole cores.
    Core found[MOST_CORES];
    size_t count = 0;
    double slowest = INFINITY, fastest = 0;
    for (uint32_t number = 0; number < MOST_CORES; number++) {
        if (!set->has[number])
            continue;
        double speed = fmax(map->speeds[number], 1);
        found[count++] = (Core){(uint16_t)number, taken.has[map->first_threads[number]], speed};
        taken.has[map->first_threads[number]] = true;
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

bool cores_choose(const char *wanted, CoreList *cores, Error *error) {
    CoreMap map = cores_map();
    CoreSet allowed = map.allowed, set = allowed;
    if (wanted && !map.can_choose)
        return error_set(error, "this system lets no program choose its cores");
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
    *cores = cores_arrange(&set, !wanted, &map);
    return true;
}

uint32_t cores_pick(const CoreList *cores, uint32_t step, uint32_t thread) {
    uint32_t place = thread % cores->count;
    return cores->numbers[place < cores->peers ? (step + place) % cores->peers : place];
}
