#include "importers/mindspore/mindspore_format.h"

namespace stepscope {

Format mindsporeFormat()
{
    return {"mindspore", "", [](Folder&, std::vector<Source>&) {}, nullptr};
}

} // namespace stepscope
