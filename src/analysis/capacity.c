#include "analysis/capacity.h"

#include <math.h>

static const double TOLERANCE = 0.04;
static const double PLAINLY_OVER = 1.1;
// The others are ratios of counts. A slope through two small frames is mostly noise, and too long a leap
// could hang the device.
static const double LONGEST_LEAP = 64;
// Nearer counts give no slope that is worth having.
static const double SLOPE_SPAN = 1.5;
// One round cannot tell nearer counts apart, and a count that the device refuses is approached no further.
static const double ROUGH_SPAN = 1.15;

bool capacity_is_met(double budget_ms, double frame_ms) {
    return fabs(frame_ms / budget_ms - 1) <= TOLERANCE;
}

static double span(double one, double other) {
    return fmax(one / other, other / one);
}

bool capacity_is_better(double budget_ms, double frame_ms, double other_ms) {
    if (fmax(frame_ms, other_ms) > budget_ms * PLAINLY_OVER)
        return frame_ms < other_ms;
    return span(frame_ms, budget_ms) < span(other_ms, budget_ms);
}

// If more objects took no longer, a fixed cost hides them, and the budget may lie anywhere on its side.
static double along_line(const CapacityPoint *from, const CapacityPoint *through, double budget_ms) {
    double slope = (through->frame_ms - from->frame_ms) / ((double)through->objects - from->objects);
    if (slope > 0)
        return from->objects + (budget_ms - from->frame_ms) / slope;
    return from->frame_ms < budget_ms ? INFINITY : 0;
}

static bool is_nearer(const CapacityPoint *point, const CapacityPoint *other, const CapacityPoint *last) {
    return !other || span(point->objects, last->objects) <= span(other->objects, last->objects);
}

// From the last point, along the slope to the nearest one that is far enough.
static double estimate(const CapacityPoint *points, const CapacityPoint *last, double budget_ms) {
    const CapacityPoint *partner = NULL;
    for (const CapacityPoint *point = points; point < last; point++)
        if (isfinite(point->frame_ms) && span(point->objects, last->objects) >= SLOPE_SPAN &&
            is_nearer(point, partner, last))
            partner = point;
    // No frame grows much faster than its objects, so a steeper slope is noise.
    double factor = budget_ms / last->frame_ms;
    if (partner)
        factor = (factor >= 1 ? fmax : fmin)(factor, along_line(last, partner, budget_ms) / last->objects);
    // With no slope yet, go far enough to get one.
    if (!partner && last->rough)
        factor = factor >= 1 ? fmax(factor, 2) : fmin(factor, 0.5);
    return last->objects * fmin(fmax(factor, 1 / LONGEST_LEAP), LONGEST_LEAP);
}

// The nearest count on the other side of the budget, in the direction that the last point asks for. What
// contradicts that point was noise, and a rough time must not fence in a confirmed one.
static const CapacityPoint *opposite(const CapacityPoint *points, const CapacityPoint *last,
                                     double budget_ms) {
    const CapacityPoint *nearest = NULL;
    for (const CapacityPoint *point = points; point < last; point++) {
        bool across = last->frame_ms > budget_ms
                          ? point->objects < last->objects && point->frame_ms <= budget_ms
                          : point->objects > last->objects && point->frame_ms > budget_ms;
        bool trusted = last->rough || !point->rough || isinf(point->frame_ms + last->frame_ms);
        if (across && trusted && is_nearer(point, nearest, last))
            nearest = point;
    }
    return nearest;
}

static double between(const CapacityPoint *under, const CapacityPoint *over, double guess, double budget_ms) {
    double width = span(under->objects, over->objects), middle = under->objects * sqrt(width);
    bool inside = guess >= under->objects && guess < over->objects;
    if (isinf(over->frame_ms))
        return width < ROUGH_SPAN ? under->objects : inside ? guess : middle;
    // Where the slopes disagree, the curve has a bend, on which a line would only creep.
    if (!inside && width > SLOPE_SPAN)
        guess = middle;
    else if (!inside || !(under->rough || over->rough))
        guess = along_line(under, over, budget_ms);
    return fmin(fmax(guess, under->objects + 1.0), over->objects - 1.0);
}

CapacityStep capacity_next(CapacityGoal goal, const CapacityPoint *points, size_t count) {
    const CapacityPoint *last = &points[count - 1], *other = opposite(points, last, goal.budget_ms);
    if (!last->rough && capacity_is_met(goal.budget_ms, last->frame_ms))
        return (CapacityStep){last->objects, true};
    double guess = isinf(last->frame_ms) ? 0 : estimate(points, last, goal.budget_ms);
    if (last->frame_ms > goal.budget_ms)
        guess = other ? between(other, last, guess, goal.budget_ms) : guess;
    else
        guess = other ? between(last, other, guess, goal.budget_ms) : fmax(guess, last->objects + 1.0);
    uint32_t objects = (uint32_t)fmin(fmax(guess, goal.fewest), goal.most);
    bool near = last->rough && isfinite(last->frame_ms) && span(objects, last->objects) < ROUGH_SPAN;
    bool cornered = last->rough && other && objects == other->objects;
    return (CapacityStep){objects, near || cornered || objects == last->objects};
}
