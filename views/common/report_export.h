#pragma once

namespace stepscope {

class Workbench;

/// Asks for a file, and writes the findings and any comparison as one web page.
void exportReport(Workbench& bench);

} // namespace stepscope
