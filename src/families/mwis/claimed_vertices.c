/* A header alone must not cost much memory. */
#include "families/mwis/readers.h"

constexpr int MOST_UNMENTIONED_VERTICES = 4000000;

ct_status ct_check_claimed_vertices(ct_input *input, size_t claimed, size_t mentions) {
    if (claimed <= mentions + MOST_UNMENTIONED_VERTICES)
        return CT_OK;
    return ct_input_fail(input,
                         "the header claims %zu vertices, but the lines mention at most %zu; the "
                         "limit is %d vertices that no line mentions",
                         claimed, mentions, MOST_UNMENTIONED_VERTICES);
}
