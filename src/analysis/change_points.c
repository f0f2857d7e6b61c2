#include "analysis/change_points.h"

#include "base/containers.h"
#include "base/quantile.h"

#include <math.h>

static const double FALSE_CHANCE = 0.002, OUTSIDE_CHANCE = 0.05;
static const double SMALLEST_CHANGE = 0.01, SMALLEST_NOISE = 0.001;
static const double SPIKE_SIGMAS = 5, CANDIDATE_SIGMAS = 3;
// A step names a commit, so it is preferred to a creep that fits about as well.
static const double CREEP_HANDICAP = 4;
enum { SHORTEST_LEVEL = 2 };

// Over the values before an index, so that any stretch's fit takes constant time.
typedef struct {
    double y, xy, yy;
} Sums;

// Logarithms, without the spikes. Its arrays are growable ones.
typedef struct {
    size_t *sources; // Each value's index among those given.
    Sums *sums;
    size_t count;
    double origin, noise;
} Series;

// Squares and products about the means of one or more stretches.
typedef struct {
    double xx, xy, yy;
} Scatter;

// Levels that share one slope.
typedef struct {
    size_t *bounds; // Growable: 0, each step, and the count.
    bool slopes;
    double score; // Lower is better.
} Model;

// From the differences between neighbours, few of which hold a step.
static double noise_of(const double *logs, size_t count) {
    const double median_difference = 0.9539; // Of two standard normal values.
    double *differences = NULL;
    for (size_t i = 1; i < count; i++)
        arrput(differences, fabs(logs[i] - logs[i - 1]));
    double noise = quantile_of(differences, arrlenu(differences), 0.5) / median_difference;
    arrfree(differences);
    return fmax(noise, SMALLEST_NOISE);
}

// One disturbed run is no level.
static bool is_spike(const double *logs, size_t count, size_t at, double noise) {
    double before = logs[at ? at - 1 : 1], after = logs[at + 1 < count ? at + 1 : at - 1];
    return logs[at] > fmax(before, after) + SPIKE_SIGMAS * noise ||
           logs[at] < fmin(before, after) - SPIKE_SIGMAS * noise;
}

static Series series_make(const double *values, size_t count) {
    double *logs = memory_alloc(count, sizeof *logs);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(values[i] / *values);
    Series series = {.origin = *values, .noise = noise_of(logs, count)};
    Sums sums = {0};
    arrput(series.sums, sums);
    for (size_t i = 0; i < count; i++) {
        if (is_spike(logs, count, i, series.noise))
            continue;
        sums =
            (Sums){sums.y + logs[i], sums.xy + (double)series.count++ * logs[i], sums.yy + logs[i] * logs[i]};
        arrput(series.sums, sums);
        arrput(series.sources, i);
    }
    free(logs);
    return series;
}

static double middle_of(size_t first, size_t end) {
    return (double)(first + end - 1) / 2;
}

static double mean_of(const Series *series, size_t first, size_t end) {
    return (series->sums[end].y - series->sums[first].y) / (double)(end - first);
}

static Scatter scatter_of(const Series *series, size_t first, size_t end) {
    Sums from = series->sums[first], to = series->sums[end];
    double count = (double)(end - first), y = to.y - from.y;
    return (Scatter){count * (count * count - 1) / 12, to.xy - from.xy - middle_of(first, end) * y,
                     to.yy - from.yy - y * y / count};
}

static Scatter scatter_add(Scatter sum, Scatter part, double times) {
    return (Scatter){sum.xx + times * part.xx, sum.xy + times * part.xy, sum.yy + times * part.yy};
}

static Scatter scatter_of_model(const Series *series, const Model *model) {
    Scatter sum = {0};
    for (size_t i = 1; i < arrlenu(model->bounds); i++)
        sum = scatter_add(sum, scatter_of(series, model->bounds[i - 1], model->bounds[i]), 1);
    return sum;
}

static double slope_of(const Model *model, Scatter scatter) {
    return model->slopes ? scatter.xy / scatter.xx : 0;
}

// The sum of squares that the model leaves.
static double residue_of(const Series *series, const Model *model, Scatter scatter) {
    return fmax(scatter.yy - slope_of(model, scatter) * scatter.xy,
                (double)series->count * SMALLEST_NOISE * SMALLEST_NOISE);
}

static double jump_at(const Series *series, size_t first, size_t at, size_t end, double slope) {
    return mean_of(series, at, end) - mean_of(series, first, at) -
           slope * (middle_of(at, end) - middle_of(first, at));
}

// What a step there takes from the sum of squares.
static double gain_at(const Series *series, size_t first, size_t at, size_t end, double slope) {
    double jump = jump_at(series, first, at, end, slope);
    return jump * jump * (double)(at - first) * (double)(end - at) / (double)(end - first);
}

// Windows of every scale are searched, since a step and its revert cancel in a long one. Gives 0 for none.
static size_t best_split(const Series *series, size_t first, size_t end) {
    double best_gain = pow(CANDIDATE_SIGMAS * series->noise, 2);
    size_t best = 0;
    for (size_t width = end - first; width >= 2 * (size_t)SHORTEST_LEVEL; width /= 2)
        for (size_t start = first; start + width / 2 < end; start += width / 2) {
            size_t from = MIN(start, end - width), to = from + width;
            for (size_t at = from + SHORTEST_LEVEL; at + SHORTEST_LEVEL <= to; at++) {
                double gain = gain_at(series, from, at, to, 0);
                if (gain > best_gain && fabs(jump_at(series, from, at, to, 0)) > SMALLEST_CHANGE / 2) {
                    best_gain = gain;
                    best = at;
                }
            }
        }
    return best;
}

// Seeded binary segmentation. It is generous: prune() decides.
static size_t *candidate_bounds(const Series *series) {
    size_t *bounds = NULL, *ends = NULL;
    arrput(bounds, 0);
    arrput(ends, series->count);
    while (arrlenu(ends)) {
        size_t split = best_split(series, arrlast(bounds), arrlast(ends));
        if (split)
            arrput(ends, split);
        else
            arrput(bounds, arrpop(ends));
    }
    arrfree(ends);
    return bounds;
}

// The chance of each place for the step between `first` and `end`, indexed from `first`. free() it.
static double *place_chances(const Series *series, size_t first, size_t end, double slope, double variance) {
    double *chances = memory_alloc(end - first + 1, sizeof *chances), most = 0, sum = 0;
    for (size_t at = first + SHORTEST_LEVEL; at + SHORTEST_LEVEL <= end; at++)
        most = fmax(most, gain_at(series, first, at, end, slope));
    for (size_t at = first + SHORTEST_LEVEL; at + SHORTEST_LEVEL <= end; at++)
        sum += chances[at - first] = exp((gain_at(series, first, at, end, slope) - most) / (2 * variance));
    for (size_t i = 0; i < end - first; i++)
        chances[i] /= sum;
    return chances;
}

// Moves a step to where it fits best between its neighbours.
static void settle(const Series *series, Model *model, size_t index, double slope) {
    size_t first = model->bounds[index - 1], end = model->bounds[index + 1], *best = &model->bounds[index];
    for (size_t at = first + SHORTEST_LEVEL; at + SHORTEST_LEVEL <= end; at++)
        if (gain_at(series, first, at, end, slope) > gain_at(series, first, *best, end, slope))
            *best = at;
}

// The square of the normal deviate that is passed with this chance, by the tail's usual bound.
static double penalty_for(double chance) {
    double loose = -2 * log(chance);
    return loose - log(acos(0) * loose);
}

// With these degrees of freedom, the logarithm of a ratio of residues is close to a squared normal deviate.
static double weight_of(const Series *series, const Model *model) {
    return fmax((double)series->count - (double)arrlenu(model->bounds) + 0.5 - model->slopes, 0);
}

// Takes out the weakest step until all that are left pass the test.
static void prune(const Series *series, Model *model, double penalty) {
    while (arrlenu(model->bounds) > 2) {
        const size_t *bounds = model->bounds;
        Scatter whole = scatter_of_model(series, model);
        double least = INFINITY;
        size_t weakest = 1;
        for (size_t i = 1; i + 1 < arrlenu(bounds); i++) {
            Scatter without = scatter_add(whole, scatter_of(series, bounds[i - 1], bounds[i + 1]), 1);
            without = scatter_add(without, scatter_of(series, bounds[i - 1], bounds[i]), -1);
            without = scatter_add(without, scatter_of(series, bounds[i], bounds[i + 1]), -1);
            double residue = residue_of(series, model, without);
            weakest = residue < least ? i : weakest;
            least = fmin(least, residue);
        }
        if (weight_of(series, model) * log(least / residue_of(series, model, whole)) > penalty)
            return;
        arrdel(model->bounds, weakest);
        for (size_t i = MAX(weakest - 1, 1); i <= weakest && i + 1 < arrlenu(model->bounds); i++)
            settle(series, model, i, slope_of(model, whole));
    }
}

static Model fit(const Series *series, const size_t *candidates, bool slopes, double penalty) {
    Model model = {.slopes = slopes};
    for (size_t i = 0; i < arrlenu(candidates); i++)
        arrput(model.bounds, candidates[i]);
    for (size_t i = 1; i + 1 < arrlenu(model.bounds); i++)
        settle(series, &model, i, 0);
    prune(series, &model, penalty);
    model.score =
        (double)(series->count - 2) * log(residue_of(series, &model, scatter_of_model(series, &model))) +
        (double)(arrlenu(model.bounds) - 2) * penalty + slopes * (penalty + CREEP_HANDICAP);
    return model;
}

// The place that is likeliest to lie within one of the true one. Of equals, the likeliest itself.
static size_t best_place(const double *chances, size_t count) {
    const double own_weight = 1.01;
    size_t best = 1;
    double most = 0;
    for (size_t i = 1; i < count; i++) {
        double near = chances[i - 1] + own_weight * chances[i] + chances[i + 1];
        best = near > most ? i : best;
        most = fmax(most, near);
    }
    return best;
}

static size_t place_with_share(const double *chances, size_t count, double share) {
    size_t place = 0;
    for (double sum = *chances; sum < share && place + 1 < count; sum += chances[place])
        place++;
    return place;
}

static Step describe_step(const Series *series, const size_t bounds[3], double slope, double variance) {
    size_t first = bounds[0], at = bounds[1], end = bounds[2];
    double *chances = place_chances(series, first, end, slope, variance);
    size_t best = first + best_place(chances, end - first),
           earliest = MIN(first + place_with_share(chances, end - first, OUTSIDE_CHANCE / 2), best),
           latest = MAX(first + place_with_share(chances, end - first, 1 - OUTSIDE_CHANCE / 2), best);
    free(chances);
    // A spike just before it may hide the step.
    return (Step){series->sources[best], series->sources[earliest - 1] + 1, series->sources[latest],
                  series->origin *
                      exp(mean_of(series, first, at) + slope * ((double)at - middle_of(first, at))),
                  exp(jump_at(series, first, at, end, slope))};
}

static bool matters(double ratio) {
    return fabs(log(ratio)) >= log1p(SMALLEST_CHANGE);
}

static Trend describe(const Series *series, const Model *model) {
    Scatter scatter = scatter_of_model(series, model);
    double slope = slope_of(model, scatter), creep = exp(slope * (double)(series->count - 1));
    double variance = residue_of(series, model, scatter) / fmax(weight_of(series, model), 1);
    Trend trend = {.creep = matters(creep) ? creep : 1};
    for (size_t i = 1; i + 1 < arrlenu(model->bounds); i++) {
        Step step = describe_step(series, model->bounds + i - 1, slope, variance);
        if (matters(step.ratio))
            arrput(trend.steps, step);
    }
    return trend;
}

Trend change_points_find(const double *values, size_t count, size_t series_count) {
    Trend trend = {.creep = 1};
    Series series = count >= 2 * (size_t)SHORTEST_LEVEL ? series_make(values, count) : (Series){0};
    if (series.count >= 2 * (size_t)SHORTEST_LEVEL) {
        double penalty = penalty_for(FALSE_CHANCE / (double)series_count / (double)series.count);
        size_t *candidates = candidate_bounds(&series);
        Model level = fit(&series, candidates, false, penalty),
              sloping = fit(&series, candidates, true, penalty);
        trend = describe(&series, sloping.score < level.score ? &sloping : &level);
        arrfree(candidates);
        arrfree(level.bounds);
        arrfree(sloping.bounds);
    }
    arrfree(series.sources);
    arrfree(series.sums);
    return trend;
}

Trend change_points_find_exact(const double *values, size_t count) {
    Trend trend = {.creep = 1};
    for (size_t at = 1; at < count; at++) {
        double ratio = values[at] / values[at - 1];
        if (matters(ratio))
            arrput(trend.steps, ((Step){at, at, at, values[at - 1], ratio}));
        else
            trend.creep *= ratio;
    }
    trend.creep = matters(trend.creep) ? trend.creep : 1;
    return trend;
}
