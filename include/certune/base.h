/* Errors, options and random numbers. The library never prints, exits or aborts. */
#ifndef CERTUNE_BASE_H
#define CERTUNE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CT_API extern "C" __attribute__((visibility("default")))
#else
#define CT_API extern __attribute__((visibility("default")))
#endif
#define CT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/* These headers also compile as C11 and as C++, where a status may be dropped without a word. */
#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L
#define CT_NODISCARD [[nodiscard]]
#else
#define CT_NODISCARD
#endif

#define CT_VERSION "0.1.0"

/* CT_VERSION, of the library that is running. */
CT_API const char *ct_version(void);

typedef enum CT_NODISCARD ct_status {
    CT_OK = 0,
    CT_BAD_INPUT,
    CT_BAD_USAGE,
    CT_NO_MEMORY,
    CT_SYSTEM,       /* a file or process could not be read, written or started */
    CT_NOT_INSTANCE, /* from a reader: this file is plainly something else */
    CT_STOPPED       /* asked to stop before there was any answer */
} ct_status;

typedef struct ct_error {
    ct_status status;
    char message[1024];
} ct_error;

/* Fills in `error`, which may be NULL, and returns `status`. */
CT_API ct_status ct_fail(ct_error *error, ct_status status, const char *format, ...) CT_PRINTF(3);

/* Returns from the calling function if `call` fails. */
#define CT_TRY(call)                                                                               \
    do {                                                                                           \
        ct_status ct_tried = (call);                                                               \
        if (ct_tried != CT_OK)                                                                     \
            return ct_tried;                                                                       \
    } while (0)

typedef enum ct_option_kind {
    CT_FLAG,     /* 0 or 1 */
    CT_INTEGER,  /* a whole number in [least, most] */
    CT_NUMBER,   /* a number in [least, most] */
    CT_DURATION, /* seconds in [least, most], written 90, 500ms, 30s, 5m or 2h */
    CT_CHOICE,   /* one of the words in `argument`, "a|b|c"; its number is its place, from 0 */
    CT_TEXT,
    CT_LIST,   /* text that may be given many times; the values are joined by newlines */
    CT_INPUT,  /* the path of something that is read; no output may replace it */
    CT_INPUTS, /* the same, as a list */
    CT_OUTPUT  /* the path of something that is written */
} ct_option_kind;

/* One row of an option table. A row with no name ends the table. */
typedef struct ct_option {
    const char *name;
    ct_option_kind kind;
    const char *argument; /* as shown in the help */
    const char *fallback; /* the default, as a user would type it; NULL for none */
    double least, most;
    const char *help;
} ct_option;

/* An option's value. Values come as an array, in the order of the table. */
typedef struct ct_value {
    bool given;
    double number;    /* NaN if not given and without a default; 0 for a flag */
    const char *text; /* NULL if not given and without a default */
} ct_value;

/* A seeded stream of random numbers, the same on every machine. */
typedef struct ct_random {
    uint64_t state;
} ct_random;

/* Independent streams for different values of `seed` or `key`. */
CT_API ct_random ct_random_start(uint64_t seed, uint64_t key);
CT_API uint64_t ct_random_bits(ct_random *random);
/* Uniform on [0, 1). */
CT_API double ct_random_unit(ct_random *random);
/* Uniform on 0 .. count - 1. */
CT_API uint64_t ct_random_below(ct_random *random, uint64_t count);

#endif
