#include "io/fingerprint.h"

#include "base/random.h"
#include "base/text.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t ct_fingerprint_file(const char *path) {
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rbe") : nullptr;
    if (!file)
        return ct_hash(path, strlen(path), 1);
    char chunk[1 << 16];
    uint64_t hash = 0;
    while (!feof(file) && !ferror(file)) {
        size_t got = fread(chunk, 1, sizeof chunk, file);
        if (got)
            hash = ct_hash(chunk, got, hash);
    }
    fclose(file);
    return hash;
}

static uint64_t fingerprint_program(const char *name) {
    for (const char *folders = strchr(name, '/') ? nullptr : getenv("PATH"); folders && *folders;) {
        char path[PATH_MAX];
        const char *end = strchrnul(folders, ':');
        ct_format(path, sizeof path, "%.*s/%s", (int)(end - folders), folders, name);
        if (access(path, X_OK) == 0)
            return ct_fingerprint_file(path);
        folders = *end ? end + 1 : end;
    }
    return ct_fingerprint_file(name);
}

uint64_t ct_fingerprint_command(const ct_words *words) {
    uint64_t hash = words->count ? fingerprint_program(words->items[0]) : 0;
    for (size_t i = 1; i < words->count; i++)
        hash += ct_mix(ct_fingerprint_file(words->items[i]) + i);
    return hash;
}
