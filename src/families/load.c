/* A user's family from a shared object. */
#include "base/text.h"
#include <certune/family.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static ct_status refuse_name(const char *name, ct_error *error) {
    char names[400] = "";
    for (size_t i = 0, length = 0; ct_family_at(i); i++, length = strlen(names))
        ct_format(names + length, sizeof names - length, "%s%s", i ? ", " : "",
                  ct_family_at(i)->name);
    return ct_fail(error, CT_BAD_USAGE, "there is no family '%s'; there are %s", name, names);
}

ct_status ct_family_load(const char *name, const ct_family **family, ct_error *error) {
    if ((*family = ct_family_find(name)))
        return CT_OK;
    if (!strchr(name, '/') && !strstr(name, ".so"))
        return refuse_name(name, error);
    /* Without a slash, dlopen would search the system's libraries. */
    char *path = ct_format_new("%s%s", strchr(name, '/') ? "" : "./", name);
    if (!path)
        return ct_fail(error, CT_NO_MEMORY, "out of memory");
    void *library = dlopen(path, RTLD_NOW);
    free(path);
    if (!library)
        return ct_fail(error, CT_BAD_USAGE, "there is no family '%s': %s", name, dlerror());
    if ((*family = dlsym(library, "certune_family")))
        return CT_OK;
    dlclose(library);
    return ct_fail(error, CT_BAD_USAGE, "%s defines no 'const ct_family certune_family'", name);
}
