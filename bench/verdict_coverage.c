/* How often the verdict is false, on each hard source and size. */
#include "base/memory.h"
#include "gain_sources.h"
#include <stdio.h>

constexpr int REPEATS = 2000;

int main(void) {
    static const char *const sources[] = {GAIN_SOURCES};
    static const size_t counts[] = {2, 3, 5, 10, 30, 100, 300};
    for (size_t k = 0; k < CT_COUNT_OF(sources); k++)
        for (size_t i = 0; i < CT_COUNT_OF(counts); i++)
            printf("%s{\"source\": \"%s\", \"count\": %zu, \"fair\": %g, \"clocked\": %g, "
                   "\"reusing\": %g}\n",
                   k + i ? "," : "[", sources[k], counts[i],
                   simulate_verdicts(sources[k], counts[i], FAIR_TRIAL, REPEATS),
                   simulate_verdicts(sources[k], counts[i], CLOCKED_TRIAL, REPEATS),
                   simulate_verdicts(sources[k], counts[i], REUSING_TRIAL, REPEATS));
    return puts("]") < 0;
}
