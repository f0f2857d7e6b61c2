#include "analysis/capacity.h"

#include <math.h>

// A slope through two small frames is mostly noise, and too long a leap could hang the device.
static const double LONGEST_LEAP = 64;
// Counts nearer than this ratio give no slope that is worth having.
static const double SLOPE_SPAN = 1.5;
// A count that the device refuses is approached to within this ratio.
static const double REFUSAL_SPAN = 1.1;

bool capacity_is_met(CapacityGoal goal, double frame_ms) {
    return fabs(frame_ms / goal.budget_ms - 1) <= CAPACITY_TOLERANCE;
}

static double span(const CapacityPoint *one, const CapacityPoint *other) {
    return fabs(log((double)one->objects / other->objects));
}

static double along_line(const CapacityPoint *from, const CapacityPoint *through, double frame_ms) {
    double slope = (through->frame_ms - from->frame_ms) / ((double)through->objects - from->objects);
    return slope > 0 ? from->objects + (frame_ms - from->frame_ms) / slope : NAN;
}

// From the last point, along the slope to the nearest one that is far enough. Without one, in proportion.
static double estimate(const CapacityPoint *points, size_t count, double budget_ms) {
    const CapacityPoint *last = &points[count - 1], *partner = NULL;
    for (const CapacityPoint *point = points; point < last; point++)
        if (isfinite(point->frame_ms) && span(point, last) >= log(SLOPE_SPAN) &&
            (!partner || span(point, last) <= span(partner, last)))
            partner = point;
    double guess =
        partner ? along_line(last, partner, budget_ms) : last->objects * budget_ms / last->frame_ms;
    // More objects took no longer, so a fixed cost hides them.
    if (isnan(guess))
        guess = last->frame_ms < budget_ms ? INFINITY : 0;
    return fmin(fmax(guess, last->objects / LONGEST_LEAP), last->objects * LONGEST_LEAP);
}

// The nearest count on the other side of the budget, in the direction that the last point asks for. What
// contradicts that point was noise.
static const CapacityPoint *opposite(const CapacityPoint *points, size_t count, double budget_ms) {
    const CapacityPoint *last = &points[count - 1], *nearest = NULL;
    for (const CapacityPoint *point = points; point < last; point++) {
        bool across = last->frame_ms > budget_ms
                          ? point->objects < last->objects && point->frame_ms <= budget_ms
                          : point->objects > last->objects && point->frame_ms > budget_ms;
        if (across && (!nearest || span(point, last) <= span(nearest, last)))
            nearest = point;
    }
    return nearest;
}

static double between(const CapacityPoint *under, const CapacityPoint *over, double guess, double budget_ms) {
    if (isinf(over->frame_ms))
        return span(under, over) < log(REFUSAL_SPAN)
                   ? under->objects
                   : fmin(guess, sqrt((double)under->objects * over->objects));
    if (!(guess > under->objects && guess < over->objects))
        guess = along_line(under, over, budget_ms);
    return fmin(fmax(guess, under->objects + 1.0), over->objects - 1.0);
}

uint32_t capacity_next(CapacityGoal goal, const CapacityPoint *points, size_t count) {
    const CapacityPoint *last = &points[count - 1], *other = opposite(points, count, goal.budget_ms);
    if (capacity_is_met(goal, last->frame_ms))
        return last->objects;
    double guess = isinf(last->frame_ms) && other ? INFINITY : estimate(points, count, goal.budget_ms);
    if (last->frame_ms > goal.budget_ms)
        guess = other ? between(other, last, guess, goal.budget_ms) : fmin(guess, last->objects - 1.0);
    else if (other)
        guess = between(last, other, guess, goal.budget_ms);
    return (uint32_t)fmin(fmax(guess, goal.fewest), goal.most);
}
