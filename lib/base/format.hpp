#pragma once

#include <cstdlib>

// fmt 11 uses the header above, and forgets to include it.
#include <fmt/format.h>
