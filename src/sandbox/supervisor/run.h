/* One run, from its request to its reply. */
#pragma once

#include "protocol.h"

void run(Request *request);
