#include "io/overwrite.h"

#include "io/input.h"
#include "io/paths.h"
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MOST_LINKS = 40;

/* A file; or, for one that is not there yet, its folder and its name. */
typedef struct identity {
    struct stat about;
    char path[PATH_MAX];
    const char *name;
} identity;

static void follow_links(char path[static PATH_MAX]) {
    char target[PATH_MAX];
    ssize_t length;
    for (int links = 0; links < MOST_LINKS && (length = readlink(path, target, sizeof target)) > 0;
         links++) {
        size_t kept = *target == '/' ? 0 : (size_t)(ct_base_name(path) - path);
        ct_format(path + kept, PATH_MAX - kept, "%.*s", (int)length, target);
    }
}

static bool identify(const char *path, identity *found) {
    found->name = "";
    if (stat(path, &found->about) == 0)
        return S_ISREG(found->about.st_mode);
    char folder[PATH_MAX];
    ct_format(found->path, sizeof found->path, "%s", path);
    follow_links(found->path);
    found->name = ct_base_name(found->path);
    ct_format(folder, sizeof folder, "%.*s.", (int)(found->name - found->path), found->path);
    return stat(folder, &found->about) == 0;
}

bool ct_is_same_file(const char *path, const char *other) {
    identity a, b;
    return identify(path, &a) && identify(other, &b) && a.about.st_dev == b.about.st_dev &&
           a.about.st_ino == b.about.st_ino && strcmp(a.name, b.name) == 0;
}

static ct_status is_of_kind(ct_stream *stream, const ct_file_kind *kind, bool *matches) {
    CT_TRY(ct_stream_fill(stream, CT_STREAM_CHUNK, nullptr));
    const char *start = stream->buffer + strspn(stream->buffer, "\xef\xbb\xbf \t\r\n");
    *matches = ct_starts_with(start, kind->start);
    if (!*matches || !kind->mark)
        return CT_OK;
    CT_TRY(ct_stream_fill(stream, SIZE_MAX, nullptr));
    *matches = strstr(stream->buffer, kind->mark);
    return CT_OK;
}

ct_status ct_holds_another_kind(const char *path, const ct_file_kind *kind, bool *other) {
    struct stat about;
    *other = false;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0)
        return CT_OK;
    ct_stream *stream;
    bool matches = false;
    ct_status status = ct_stream_open(path, nullptr, &stream, nullptr);
    if (status == CT_OK)
        status = is_of_kind(stream, kind, &matches);
    ct_stream_close(stream);
    *other = !matches;
    return status == CT_NO_MEMORY ? status : CT_OK;
}
