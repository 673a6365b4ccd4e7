#include "importers/onedal/onedal_format.h"

namespace stepscope {

Format onedalFormat()
{
    return {"onedal", "", [](Folder&, std::vector<Source>&) {}, nullptr};
}

} // namespace stepscope
