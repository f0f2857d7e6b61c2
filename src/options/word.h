// Keys and keywords as people type them: letter case does not count, and '-' is '_'.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The one spelling of a character: lower case, and '-' for '_'.
static inline char word_fold(char letter) {
    return (char)(letter == '_' ? '-' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

int word_compare(const char *left, const char *right);

static inline bool word_equal(const char *left, const char *right) {
    return word_compare(left, right) == 0;
}

typedef enum { WORD_MATCH_NONE, WORD_MATCH_INSIDE, WORD_MATCH_WHOLE_PARTS, WORD_MATCH_ALL } WordMatch;

// The best way in which `text` occurs in a case's name, whose parts lie between slashes and commas.
WordMatch word_match(const char *name, const char *text);
// The position of `word` in a list that ends with NULL, or -1.
int word_index(const char *const *words, const char *word);
// A new string of at most `length` bytes of `text`, without the spaces around them; free() it.
char *word_trim(const char *text, size_t length);

// Finds what a misspelt word may have meant. Start with {.typed = word}, and offer each known one.
typedef struct {
    const char *typed;
    const char *nearest; // NULL while none is near.
    size_t distance;
} Guess;

void guess_offer(Guess *guess, const char *known);

typedef struct {
    char text[256];
} Phrase;

// Appends `word`, after `joint` unless the phrase is empty. What does not fit is cut off.
void phrase_add(Phrase *phrase, const char *joint, const char *word);
// "; did you mean 'WORD'?", or "; " and `otherwise`.
Phrase guess_phrase(const Guess *guess, const char *otherwise);
// "a, b or c", of a list that ends with NULL.
Phrase word_list(const char *const *words);
// The start of a user's text, short enough to leave room for the rest of a message.
Phrase word_excerpt(const char *text);
// A key as it is spelt in a flag, without the dashes before it.
Phrase word_as_flag(const char *key);
