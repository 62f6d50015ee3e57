#pragma once

#include "common/job.hpp"

namespace gk {

Command check_command();

}  // namespace gk
