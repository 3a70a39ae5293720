#include "io/paths.h"

#include "base/text.h"
#include "io/system_error.h"
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static void count_passed(ct_passed_over *passed, size_t count, const char *example) {
    if (count && (!passed->count || strcmp(example, passed->example) < 0))
        ct_format(passed->example, sizeof passed->example, "%s", example);
    passed->count += count;
}

void ct_pass_over(ct_passed_over *passed, const char *path) {
    count_passed(passed, 1, path);
}

void ct_passed_over_merge(ct_passed_over *into, const ct_passed_over *other) {
    count_passed(into, other->count, other->example);
}

const char *ct_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The length without the extension if that is one of "a|b|c"; else the whole length. */
static size_t strip_extension(const char *path, size_t length, const char *extensions) {
    const char *dot = memrchr(path, '.', length);
    bool listed =
        dot && ct_choice_index(extensions, dot + 1, length - (size_t)(dot + 1 - path)) >= 0;
    return listed ? (size_t)(dot - path) : length;
}

size_t ct_length_unpacked(const char *path) {
    return strip_extension(path, strlen(path), "gz|xz|bz2|zst");
}

bool ct_has_extension(const char *path, const char *extensions) {
    size_t length = ct_length_unpacked(path);
    return strip_extension(path, length, extensions) < length;
}

ct_stem ct_stem_of(const char *path, size_t length) {
    const char *start = path + length;
    while (start > path && !strchr("/\\#", start[-1]))
        start--;
    ct_stem name;
    ct_format(name.text, sizeof name.text, "%.*s", (int)(path + length - start), start);
    name.text[ct_length_unpacked(name.text)] = '\0';
    char *dot = strrchr(name.text, '.');
    if (dot && dot > name.text && ct_is_letter(dot[1]))
        *dot = '\0';
    return name;
}

bool ct_is_clutter(const char *relative_path) {
    for (const char *part = relative_path; part; part = strchr(part, '/')) {
        part += *part == '/';
        size_t length = strcspn(part, "/");
        bool hidden = *part == '.' && strspn(part, ".") < length;
        if (hidden || ct_choice_index("__MACOSX|Thumbs.db|desktop.ini", part, length) >= 0)
            return true;
    }
    const char *name = ct_base_name(relative_path);
    return ct_choice_index("readme|license|licence|copying|notice|changelog|citation|makefile",
                           name, strcspn(name, ".")) >= 0 ||
           ct_has_extension(name, "md|rst|pdf|html|png|jpg|jpeg|svg|py|sh|ipynb|log|sol|weights|"
                                  "bib|docx|certune");
}

typedef struct entry {
    char *path;
    unsigned char type; /* as readdir gives it */
} entry;
typedef CT_VECTOR(entry) entries;

/* The folders that a walk is inside, so that a link cannot lead it in a circle. */
typedef struct folder {
    const struct folder *parent;
    struct stat about;
} folder;

static int by_path(const void *a, const void *b) {
    return strcmp(((const entry *)a)->path, ((const entry *)b)->path);
}

/* fts and nftw would stat every file, which takes several times as long as listing it. */
static ct_status read_folder(ct_file_list *list, const char *path, entries *found,
                             ct_error *error) {
    DIR *opened = opendir(path);
    if (!opened)
        return ct_fail_on_path(error, path);
    size_t length = strlen(path) - (path[strlen(path) - 1] == '/');
    ct_status status = CT_OK;
    for (const struct dirent *next; status == CT_OK && (errno = 0, next = readdir(opened));) {
        if (!strcmp(next->d_name, ".") || !strcmp(next->d_name, ".."))
            continue;
        /* With room for a last slash. */
        char *joined = ct_arena_take(&list->text, length + strlen(next->d_name) + 3, 1);
        if (joined)
            stpcpy(stpcpy(mempcpy(joined, path, length), "/"), next->d_name);
        status = joined ? CT_PUSH(*found, (entry){joined, next->d_type}) : CT_NO_MEMORY;
    }
    if (status == CT_OK && errno)
        status = ct_fail_on_path(error, path);
    closedir(opened);
    if (found->count)
        qsort(found->items, found->count, sizeof(entry), by_path);
    return status;
}

static bool is_inside(const folder *at, const struct stat *about) {
    while (at && (at->about.st_dev != about->st_dev || at->about.st_ino != about->st_ino))
        at = at->parent;
    return at;
}

static ct_status add_folder(ct_file_list *list, const char *path, const folder *here,
                            ct_error *error);

static ct_status add_entry(ct_file_list *list, entry found, const folder *parent, ct_error *error) {
    folder own = {parent, {.st_mode = S_IFREG}};
    int failure = found.type != DT_REG && stat(found.path, &own.about) != 0 ? errno : 0;
    bool is_folder = S_ISDIR(own.about.st_mode);
    /* A folder is judged by a name inside it, so that only rules about folders apply. */
    char *end = strchr(found.path, '\0');
    const char *name = ct_base_name(found.path);
    memcpy(end, is_folder ? "/" : "\0", 2);
    bool clutter = ct_is_clutter(name);
    *end = '\0';
    if (clutter || (is_folder ? is_inside(parent, &own.about) : !S_ISREG(own.about.st_mode))) {
        ct_pass_over(&list->passed, found.path);
        return CT_OK;
    }
    if (failure)
        return ct_fail(error, CT_SYSTEM, "%s: %s", found.path,
                       failure == ENOENT ? "a link to nothing" : strerror(failure));
    return is_folder ? add_folder(list, found.path, &own, error)
                     : CT_PUSH(list->files, (ct_file){found.path, false});
}

static ct_status add_folder(ct_file_list *list, const char *path, const folder *here,
                            ct_error *error) {
    entries found = {};
    ct_status status = read_folder(list, path, &found, error);
    for (size_t i = 0; status == CT_OK && i < found.count; i++)
        status = add_entry(list, found.items[i], here, error);
    free(found.items);
    return status;
}

ct_status ct_file_list_add(ct_file_list *list, const char *path, ct_error *error) {
    folder top = {};
    if (strcmp(path, "-") != 0 && stat(path, &top.about) != 0)
        return ct_fail_on_path(error, path);
    if (S_ISDIR(top.about.st_mode))
        return add_folder(list, path, &top, error);
    const char *kept = ct_arena_copy(&list->text, path, strlen(path));
    return kept ? CT_PUSH(list->files, (ct_file){kept, true}) : CT_NO_MEMORY;
}

void ct_file_list_free(ct_file_list *list) {
    free(list->files.items);
    ct_arena_free(&list->text);
    *list = (ct_file_list){};
}
