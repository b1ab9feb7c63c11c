/* Lets code that includes AMD's header build without it. */
#include "../wavesmith/markers.h"
