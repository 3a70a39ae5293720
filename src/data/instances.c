#include "data/instances.h"

#include "base/text.h"
#include <string.h>

static ct_status out_of_memory(ct_error *error) {
    return ct_fail(error, CT_NO_MEMORY, "out of memory");
}

static ct_status start(ct_instances *instances, const ct_family *family, const char *const *paths,
                       size_t count, ct_error *error) {
    instances->format = -1;
    CT_TRY(ct_heuristic_start(&instances->heuristic, family, error));
    if (count && !family->read && !family->from_path)
        return ct_fail(error, CT_BAD_USAGE, "%s reads no files", family->name);
    for (size_t i = 0; i < count; i++) {
        const char *kept = ct_arena_copy(&instances->text, paths[i], strlen(paths[i]));
        if (!kept || CT_PUSH(instances->paths, kept) != CT_OK)
            return out_of_memory(error);
    }
    return CT_OK;
}

ct_status ct_instances_open(const ct_family *family, const char *const *paths, size_t count,
                            ct_instances **instances, ct_error *error) {
    if (!(*instances = CT_ZEROED(ct_instances, 1)))
        return out_of_memory(error);
    ct_status status = start(*instances, family, paths, count, error);
    if (status != CT_OK) {
        ct_instances_free(*instances);
        *instances = nullptr;
    }
    return status;
}

void ct_unload(const ct_family *family, ct_records *loaded) {
    for (size_t i = 0; i < loaded->count; i++)
        ct_destroy_instance(family, loaded->items[i].instance);
    ct_records_free(loaded);
}

void ct_instances_free(ct_instances *instances) {
    if (!instances)
        return;
    ct_unload(&instances->heuristic.family, &instances->loaded);
    ct_heuristic_free(&instances->heuristic);
    free(instances->paths.items);
    free(instances->in_memory.items);
    ct_arena_free(&instances->text);
    free(instances);
}

static ct_status check_not_loaded(const ct_instances *instances, ct_error *error) {
    if (instances->loaded.count)
        return ct_fail(error, CT_BAD_USAGE, "the instances are loaded, and can no longer change");
    return CT_OK;
}

ct_status ct_instances_set(ct_instances *instances, const char *option, const char *value,
                           ct_error *error) {
    CT_TRY(check_not_loaded(instances, error));
    return ct_heuristic_set(&instances->heuristic, option, value, error);
}

ct_status ct_instances_set_format(ct_instances *instances, const char *format, ct_error *error) {
    CT_TRY(check_not_loaded(instances, error));
    const ct_family *family = &instances->heuristic.family;
    instances->format = ct_choice_index(family->formats, format, strlen(format));
    if (instances->format < 0)
        return ct_fail(error, CT_BAD_USAGE, "`format` for %s takes %s, not '%s'", family->name,
                       family->formats ? family->formats : "nothing", format);
    return CT_OK;
}

ct_status ct_instances_add_arrays(ct_instances *instances, const char *name, const ct_array *arrays,
                                  size_t count, ct_error *error) {
    CT_TRY(check_not_loaded(instances, error));
    if (!instances->heuristic.family.from_arrays)
        return ct_fail(error, CT_BAD_USAGE, "%s takes no instances as arrays",
                       instances->heuristic.family.name);
    ct_array_instance instance = {name, arrays, count};
    return CT_PUSH(instances->in_memory, instance) == CT_OK ? CT_OK : out_of_memory(error);
}

size_t ct_instances_count(const ct_instances *instances) {
    return instances->loaded.count;
}
