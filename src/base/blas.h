/* The single-threaded OpenBLAS must not be called from two threads at once. */
#ifndef CT_BASE_BLAS_H
#define CT_BASE_BLAS_H

#include <certune/base.h>

/* LAPACK, from OpenBLAS itself: the LAPACKE wrappers would add to the start of every command. */
void dpotrf_(const char *side, const int *size, double *matrix, const int *stride, int *info,
             size_t side_length);
void dpotri_(const char *side, const int *size, double *matrix, const int *stride, int *info,
             size_t side_length);

void ct_lock_blas(void);
void ct_unlock_blas(void);

/* Its first call maps a buffer of up to 128 MiB, and retries for ever if a cap on memory forbids
 * that. Call this with the lock held, just before. */
ct_status ct_check_room_for_blas(void);

#endif
