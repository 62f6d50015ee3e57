#pragma once

namespace gk::platform {

/// Loads the library if need be. Null if it or the function is missing. Windows links every library, and lacks this.
void* shared_function(const char* library, const char* name);

}  // namespace gk::platform
