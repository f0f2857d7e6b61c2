#include "options/word.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_GUESS = 48, EXCERPT_BYTES = 80 };

int word_compare(const char *left, const char *right) {
    for (; *left && word_fold(*left) == word_fold(*right); left++)
        right++;
    return (unsigned char)word_fold(*left) - (unsigned char)word_fold(*right);
}

// The end of the name is one too.
static bool is_joint(char letter) {
    return strchr("/,", letter);
}

WordMatch word_match(const char *name, const char *text) {
    if (word_equal(name, text))
        return WORD_MATCH_ALL;
    WordMatch match = WORD_MATCH_NONE;
    for (const char *at = name; *at; at++) {
        size_t same = 0;
        while (text[same] && word_fold(at[same]) == word_fold(text[same]))
            same++;
        if (text[same])
            continue;
        if ((at == name || is_joint(at[-1]) || is_joint(*at)) &&
            (is_joint(at[same]) || (same && is_joint(at[same - 1]))))
            return WORD_MATCH_WHOLE_PARTS;
        match = WORD_MATCH_INSIDE;
    }
    return match;
}

int word_index(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (word_equal(words[i], word))
            return i;
    return -1;
}

// Text pasted from a page brings no-break and zero-width spaces with it.
static bool is_space(unsigned point) {
    return point == ' ' || (point >= '\t' && point <= '\r') || point == 0xa0 ||
           (point >= 0x2000 && point <= 0x200b) || point == 0x202f || point == 0x3000;
}

char *word_trim(const char *text, size_t length) {
    length = strnlen(text, length);
    size_t first = 0, end = 0;
    for (size_t at = 0, step; at < length; at += step) {
        unsigned point = 0;
        size_t bytes = utf8_decode(text + at, &point);
        step = MIN(MAX(bytes, 1), length - at);
        if (bytes && is_space(point))
            continue;
        first = end ? first : at;
        end = at + step;
    }
    return memcpy(memory_alloc(end - first + 1, 1), text + first, end - first);
}

// Insertions, deletions, replacements and swaps of neighbours each count as one.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = MAX(i, j);
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (word_fold(a[i - 1]) != word_fold(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

void guess_offer(Guess *guess, const char *known) {
    size_t typed_length = strlen(guess->typed), known_length = strlen(known);
    if (MAX(typed_length, known_length) > LONGEST_GUESS)
        return;
    size_t distance = edit_distance(guess->typed, typed_length, known, known_length);
    bool abbreviates = typed_length >= 3 && distance + typed_length == known_length &&
                       word_fold(*known) == word_fold(*guess->typed);
    bool near = abbreviates || distance <= (typed_length + 1) / 3;
    if (near && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = known;
        guess->distance = distance;
    }
}

void phrase_add(Phrase *phrase, const char *joint, const char *word) {
    size_t used = strlen(phrase->text);
    utf8_store(phrase->text + used, sizeof phrase->text - used, used ? joint : "");
    used = strlen(phrase->text);
    utf8_store(phrase->text + used, sizeof phrase->text - used, word);
}

Phrase guess_phrase(const Guess *guess, const char *otherwise) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, guess->nearest ? "; did you mean '%s'?" : "; %s",
             guess->nearest ? guess->nearest : otherwise);
    return phrase;
}

Phrase word_list(const char *const *words) {
    Phrase phrase = {""};
    for (size_t i = 0; words[i]; i++)
        phrase_add(&phrase, words[i + 1] ? ", " : " or ", words[i]);
    return phrase;
}

Phrase word_excerpt(const char *text) {
    Phrase phrase;
    utf8_store(phrase.text, EXCERPT_BYTES, text);
    if (text[strlen(phrase.text)])
        phrase_add(&phrase, "", "...");
    return phrase;
}

Phrase word_as_flag(const char *key) {
    Phrase phrase = word_excerpt(key);
    for (char *letter = phrase.text; *letter; letter++)
        *letter = word_fold(*letter);
    return phrase;
}
