/* A mutex. */
#ifndef GB_BASE_THREAD_H
#define GB_BASE_THREAD_H

#include <pthread.h>

typedef pthread_mutex_t gb_mutex;

static inline void gb_mutex_init(gb_mutex *mutex) {
    *mutex = (gb_mutex)PTHREAD_MUTEX_INITIALIZER;
}

static inline void gb_mutex_finish(gb_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

static inline void gb_lock(gb_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

static inline void gb_unlock(gb_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

#endif
