// Decodes each input as every type that an index stores. docs/architecture.md says how to run it.

#include "tests/support/stored_types.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    stepscope::test::decodeAsEveryType({reinterpret_cast<const char*>(data), size});
    return 0;
}
