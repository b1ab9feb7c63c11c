/*
 * SQTT markers for HIP, OpenCL and C. See docs/markers.md.
 *
 *     sqtt_marker_enter("load");   ...   sqtt_marker_exit("load");
 *     sqtt_marker_point("done");
 *     sqtt_marker_data("tile", index);
 *
 * A name must be a constant string. Markers are on under `wavesmith cc`, or when one of AMD's macros asks for them;
 * -DWAVESMITH_MARKERS=0 or =1 decides otherwise. When they are off, and on the host, they leave no code and do not
 * evaluate their arguments.
 */
#ifndef WAVESMITH_MARKERS_H
#define WAVESMITH_MARKERS_H

#ifndef WAVESMITH_MARKERS
#if defined(__WAVESMITH_CC__) || (defined(AMD_SQTT_MARKER_ENABLE) && AMD_SQTT_MARKER_ENABLE) ||                        \
    (defined(SQTT_ENABLED) && SQTT_ENABLED)
#define WAVESMITH_MARKERS 1
#else
#define WAVESMITH_MARKERS 0
#endif
#endif

#if WAVESMITH_MARKERS && defined(__AMDGCN__) && (!defined(__HIP__) || defined(__HIP_DEVICE_COMPILE__))

#ifdef __HIP__
#define WAVESMITH_DEVICE_ __attribute__((host, device))
#else
#define WAVESMITH_DEVICE_
#endif

#if defined(__OPENCL_C_VERSION__) || defined(__OPENCL_CPP_VERSION__)
#define WAVESMITH_NAME_ __constant const char *
#else
#define WAVESMITH_NAME_ const char *
#endif

/* Nothing defines these four: the pass replaces their calls, and a build without it fails to link. */
#ifdef __cplusplus
extern "C" {
#endif
WAVESMITH_DEVICE_ void sqtt_marker_enter(WAVESMITH_NAME_ name);
WAVESMITH_DEVICE_ void sqtt_marker_exit(WAVESMITH_NAME_ name);
WAVESMITH_DEVICE_ void sqtt_marker_point(WAVESMITH_NAME_ name);
WAVESMITH_DEVICE_ void sqtt_marker_data(WAVESMITH_NAME_ name, unsigned value);
#ifdef __cplusplus
}
#endif

/* Markers by number need no pass. As macros, they keep a constant id constant at -O0 too. */
#define WAVESMITH_WORD_(word)                                                                                          \
    (__builtin_amdgcn_sched_barrier(0), __builtin_amdgcn_s_ttracedata((int)(word)), __builtin_amdgcn_sched_barrier(0))
#define sqtt_marker_enter_id(id) WAVESMITH_WORD_((unsigned)(id) << 2 | 2u)
#define sqtt_marker_exit_id(id) ((void)sizeof(id), WAVESMITH_WORD_(1u))
#define sqtt_marker_point_id(id) WAVESMITH_WORD_((unsigned)(id) << 2)

/* AMD's older header takes a number under the plain names too. */
#ifdef __cplusplus
extern "C++" {
#define WAVESMITH_INLINE_ static inline WAVESMITH_DEVICE_ __attribute__((always_inline, unused))
WAVESMITH_INLINE_ void sqtt_marker_enter(int id) { sqtt_marker_enter_id(id); }
WAVESMITH_INLINE_ void sqtt_marker_exit(int id) { sqtt_marker_exit_id(id); }
WAVESMITH_INLINE_ void sqtt_marker_point(int id) { sqtt_marker_point_id(id); }
}
#endif

#else

#define sqtt_marker_enter(name) ((void)sizeof(name))
#define sqtt_marker_exit(name) ((void)sizeof(name))
#define sqtt_marker_point(name) ((void)sizeof(name))
#define sqtt_marker_data(name, value) ((void)sizeof(name), (void)sizeof(value))
#define sqtt_marker_enter_id(id) ((void)sizeof(id))
#define sqtt_marker_exit_id(id) ((void)sizeof(id))
#define sqtt_marker_point_id(id) ((void)sizeof(id))

#endif
#endif
