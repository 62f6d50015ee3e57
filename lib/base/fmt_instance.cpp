// clang and g++ spell this function's symbol differently, so clang can't find it in a libfmt 9 that g++ built.

#include <fmt/format.h>

#if defined(__clang__) && FMT_VERSION / 10000 == 9
template void fmt::detail::vformat_to(buffer<char>&, string_view, basic_format_args<FMT_BUFFER_CONTEXT(char)>,
                                      locale_ref);
#endif
