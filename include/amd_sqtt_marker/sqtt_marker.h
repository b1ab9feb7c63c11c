/* Lets code that includes AMD's header build without it. */
#ifndef WAVESMITH_AMD_SQTT_MARKER_H
#define WAVESMITH_AMD_SQTT_MARKER_H

#include "../wavesmith/markers.h"

/* The names of its first version. */
#define amd_sqtt_marker_enter_string(name) sqtt_marker_enter(name)
#define amd_sqtt_marker_exit_string(name) sqtt_marker_exit(name)
#define amd_sqtt_marker_point_string(name) sqtt_marker_point(name)
#define amd_sqtt_marker_data_string(name, value) sqtt_marker_data(name, value)
#define amd_sqtt_marker_enter_id(id) sqtt_marker_enter_id(id)
#define amd_sqtt_marker_point_id(id) sqtt_marker_point_id(id)
#define amd_sqtt_marker_exit() sqtt_marker_exit_id(0)

#endif
