#include "model/core/large_vector.h"

#include <memory>
#include <sys/mman.h>

namespace stepscope {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE // The one thing that is particular to Linux.
    constexpr std::size_t kHugePage = std::size_t(2) << 20;
    if (std::align(kHugePage, 2 * kHugePage, memory, bytes))
        ::madvise(static_cast<char*>(memory) + kHugePage, bytes / kHugePage * kHugePage - kHugePage,
                  MADV_HUGEPAGE);
#endif
}

} // namespace stepscope
